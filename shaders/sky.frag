#version 330 core
#include "atmosphere.glsl"

uniform sampler2D clouds; // Red is their cover, and green how sunlit they are.
uniform float drift;

in vec3 ray;

out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec3 colour = sky_colour(direction.y);
    float in_air = 1.0 - 0.5 * under_water;

    float toward_sun = max(dot(direction, SUN), 0.0);
    float glow = pow(toward_sun, 48.0) * 0.35 + smoothstep(0.9984, 0.9990, toward_sun);
    colour = mix(colour, vec3(1.0, 0.98, 0.88), min(glow, 1.0) * in_air);

    vec2 cloud = texture(clouds, direction.xz / (max(direction.y, 0.0) + 0.16) * 0.26 + vec2(drift, 0.3)).rg;
    float cover = cloud.r * smoothstep(0.06, 0.3, direction.y) * in_air;
    pixel = vec4(mix(colour, mix(vec3(0.76, 0.82, 0.92), vec3(1.0), cloud.g), cover * 0.94), 1.0);
}
