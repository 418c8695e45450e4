#version 330 core
#include "atmosphere.glsl"
#include "terrain_surface.glsl"

uniform vec3 dye; // Colours what is grey in the texture, or all of a box whose layer is below 0.

void main() {
    vec4 texel = texture(tiles, vec3(uv, light_and_layer.w));
    if (light_and_layer.w < 0.0) texel = vec4(1.0);
    if (texel.a < 0.35) discard;
    bool grey = abs(texel.r - texel.b) < 0.02;
    pixel = vec4(fogged(texel.rgb * (grey ? dye : vec3(1.0)) * light_and_layer.rgb, offset), 1.0);
}
