#version 330 core

layout(location = 0) in vec2 place; // Pixels from the top left.
layout(location = 1) in vec3 source;
layout(location = 2) in vec4 box_shape;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec2 box_offset;

uniform vec2 screen;
uniform samplerBuffer tile_spots; // See tiles.glsl.

out vec2 uv;
flat out float layer;
flat out vec4 spot;
out vec2 offset;
flat out vec4 shape;
out vec4 tint;

void main() {
    gl_Position = vec4((place / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = source.xy;
    layer = source.z;
    spot = texelFetch(tile_spots, max(int(layer), 0));
    offset = box_offset;
    shape = box_shape;
    tint = colour;
}
