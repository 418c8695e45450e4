#version 330 core
#include "atmosphere.glsl"
#include "terrain_surface.glsl"

flat in vec3 facing;

void main() {
    vec4 texel = lit_texel();
    // Under water, back faces are drawn for the sake of the surface. The others would lie on glass and leaves.
    if (!gl_FrontFacing && facing.y < 0.5) discard;
    // At a glancing angle a smooth surface mirrors the sky, and hides what is behind it.
    float glance = 1.0 - abs(dot(normalize(offset), facing));
    float mirror = glance * glance * glance * glance;
    vec3 colour = mix(texel.rgb, sky_colour(0.35), mirror * 0.45);
    pixel = vec4(fogged(colour, offset), mix(texel.a, 1.0, mirror * 0.85));
}
