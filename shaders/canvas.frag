#version 330 core

uniform sampler2DArray tiles;
uniform sampler2D glyphs;

in vec2 uv;
flat in float layer; // A tile's; or -1 for a flat colour; or -2 for a glyph, with `uv` in pixels.
flat in vec4 tint;

out vec4 pixel;

void main() {
    pixel = tint;
    if (layer < -1.5) pixel.a *= texelFetch(glyphs, ivec2(uv), 0).r;
    else if (layer > -0.5) pixel *= textureLod(tiles, vec3(clamp(uv, 0.001, 0.999), layer), 0.0);
}
