#version 330 core
// One triangle that covers the screen at the far plane.
#include "atmosphere.glsl"

uniform mat4 inverse_view_projection;
uniform vec2 cloud_drift;
uniform vec3 cloud_lit, cloud_shaded;

out vec3 ray;
flat out Air air;
flat out vec4 drift_clearness_and_day;
flat out vec4 lit_and_slant;
flat out vec3 shaded, sunlight;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 1.0, 1.0);
    ray = (inverse_view_projection * gl_Position).xyz;
    air = frame_air();
    drift_clearness_and_day = vec4(cloud_drift, 1.0 - under_water * 0.6 - thickness * 0.4, 1.0 - night);
    lit_and_slant = vec4(cloud_lit, key.x * 2.2);
    shaded = cloud_shaded;
    sunlight = mix(vec3(1.0, 0.72, 0.36), vec3(1.0, 0.97, 0.86), smoothstep(0.0, 0.35, sun.y));
}
