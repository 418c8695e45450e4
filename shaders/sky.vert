#version 330 core
// One triangle that covers the screen at the far plane.

uniform mat4 inverse_view_projection;

out vec3 ray;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 1.0, 1.0);
    ray = (inverse_view_projection * gl_Position).xyz;
}
