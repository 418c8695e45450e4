// How much of the sun or the moon reaches a surface.

#ifdef SHADOWS
uniform sampler2DShadow shadow_map;

float unshadowed(vec3 offset, vec3 normal) {
    // Stepping off the surface by a texel keeps it from shading itself.
    vec3 place = (shadow_projection * vec4(offset + (normal * 1.6 + key) * shadow_texel, 1.0)).xyz;
    vec3 at = place * 0.5 + 0.5;
    vec2 step = vec2(0.6, -0.6) / vec2(textureSize(shadow_map, 0));
    float lit = texture(shadow_map, at + vec3(step.xx, 0.0)) + texture(shadow_map, at + vec3(step.xy, 0.0)) +
                texture(shadow_map, at + vec3(step.yx, 0.0)) + texture(shadow_map, at + vec3(step.yy, 0.0));
    return mix(lit * 0.25, 1.0, smoothstep(0.8, 1.0, max(max(length(place.xy), abs(place.z)), length(offset) / shadow_distance)));
}
#else
float unshadowed(vec3 offset, vec3 normal) { return 1.0; }
#endif
