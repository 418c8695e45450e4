#version 330 core

#include "tiles.glsl"

uniform sampler2D sheet; // The glyphs, or a picture.

in vec2 uv;
flat in vec4 spot;
flat in float layer; // A tile's; -1 for a flat colour; -2 for a glyph, with `uv` in pixels; -3 for a picture.
in vec2 offset;      // Pixels from the centre of the box.
// Half the box's width and height; the radius of its corners, or 0 for a plain quad; and the thickness of
// an outline, or 0 to fill, or minus the width of a blur.
flat in vec4 shape;
in vec4 tint;

out vec4 pixel;

float box_coverage() {
    vec2 corner = abs(offset) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    if (shape.w < 0.0) return 1.0 - smoothstep(shape.w, -shape.w, outside);
    float hole = shape.w > 0.0 ? clamp(0.5 - outside - shape.w, 0.0, 1.0) : 0.0;
    return clamp(0.5 - outside, 0.0, 1.0) - hole;
}

void main() {
    pixel = tint;
    if (layer < -2.5) pixel *= textureLod(sheet, uv, 0.0);
    else if (layer < -1.5) pixel.a *= texelFetch(sheet, ivec2(uv), 0).r;
    else if (layer > -0.5) pixel *= tile_sharp_texel(uv, spot);
    if (shape.z > 0.0) pixel.a *= box_coverage();
}
