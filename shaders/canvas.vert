#version 330 core

layout(location = 0) in vec2 place; // Pixels from the top left.
layout(location = 1) in vec3 source;
layout(location = 2) in vec4 colour;

uniform vec2 screen;

out vec2 uv;
flat out float layer;
flat out vec4 tint;

void main() {
    gl_Position = vec4((place / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    uv = source.xy;
    layer = source.z;
    tint = colour;
}
