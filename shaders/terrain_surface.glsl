// What the three terrain passes share.

uniform sampler2DArray tiles;

in vec3 offset;
in vec2 uv;
flat in vec4 light_and_layer;

out vec4 pixel;

vec4 lit_texel() {
    return texture(tiles, vec3(uv, light_and_layer.w)) * vec4(light_and_layer.rgb, 1.0);
}
