// What holds for a whole frame, and the light, sky and fog that follow from it. They are shared so that
// distant land fades into exactly the sky behind it. Places count from the eyes.

// FrameUniforms in src/client/render/frame_uniforms.c.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 shadow_projection;
    vec3 sun;           float night;
    vec3 key;           float seconds;        // The direction of the sun or the moon, whichever shines.
    vec3 key_colour;    float land_distance;  // Where haze has hidden all.
    vec3 ambient;       float plant_distance;
    vec3 zenith;        float exposure;       // From 0 deep in a cave to 1 in the open.
    vec3 horizon;       float under_water;
    vec3 glow;          float glow_strength;
    vec3 murk;          float shadow_texel;   // In blocks.
    vec3 world_offset;  float pixel_angle;    // Where the eyes are, modulo a period of all the patterns.
    vec3 home_corner;   float shadow_distance; // The corner of the chunk that the eyes are in.
    ivec3 home_chunk;   float thickness;      // Of the liquid that the eyes are in: water has 0, and lava 1.
};

// What the eyes make out where there is no light at all.
const vec3 GLOOM = vec3(0.046, 0.052, 0.070);

// These three turn levels from 0 to 1 into brightness, for four corners at once.
vec4 sky_brightness(vec4 level) { return level * level * (0.45 + 0.55 * level); }

vec4 sun_share(vec4 level) {
    vec4 share = max(level * 3.75 - 2.75, 0.0);
    return share * share;
}

vec4 lamp_brightness(vec4 level) { return level * (0.22 + level); }

// Daylight drowns lamps.
vec4 lamp_weight(vec4 sky) { return 1.0 - sky * min(ambient.g * 1.15, 0.8); }

// The light of the whole sky on a surface. Each side differs, so that corners show in the shade too.
vec3 ambient_on(vec3 normal) { return ambient * (0.83 + 0.17 * normal.y - 0.05 * abs(normal.x)); }

float lamp_shade(vec3 normal) { return 0.88 + 0.12 * normal.y - 0.06 * abs(normal.x); }

// A low sun still lights the ground.
vec3 key_on(vec3 normal) {
    return key_colour * clamp(dot(normal, key) * 0.9 + max(normal.y, 0.0) * 0.3, 0.0, 1.0);
}

// Lets bright light level off in place of clipping, which would lose its colour.
vec3 toned(vec3 colour) {
    vec3 over = max(colour - 0.8, 0.0);
    return colour - over * min(over * 0.9, 0.5);
}

// What the sky's colour follows from. In a fragment shader llvmpipe spends twenty instructions on each float of
// a uniform, and one on that of a flat input. So those that fill many pixels are handed their uniforms.
struct Air {
    vec3 sun, zenith, horizon, glow, murk;
    float glow_strength, exposure, under_water;
};

Air frame_air() { return Air(sun, zenith, horizon, glow, murk, glow_strength, exposure, under_water); }

vec3 sky_colour_in(Air air, vec3 direction) {
    float low = 1.0 - clamp(direction.y, 0.0, 1.0);
    low *= low;
    float toward = dot(direction, air.sun) * 0.5 + 0.5;
    toward *= toward;
    vec3 colour = mix(air.zenith, air.horizon, low * (0.35 + 0.65 * low * low));
    colour = mix(colour, air.glow, air.glow_strength * toward * (0.3 + 0.7 * toward) * low * (0.25 + 0.75 * low * low));
    // From a cave, what is not loaded below is dark like the rock.
    colour *= max(air.exposure, clamp(direction.y * 4.0 + 1.0, 0.0, 1.0));
    return mix(colour, air.murk * (1.0 + 0.5 * direction.y), air.under_water);
}

vec3 sky_colour(vec3 direction) { return sky_colour_in(frame_air(), direction); }

// The air is clearer where there is more to see, and peaks stand out of it.
vec3 fog_rule(float height) {
    return vec3(exposure, 1.0 / land_distance, 1100.0 + max(land_distance - 1024.0, 0.0) * 0.35 + max(height, 0.0) * 4.0);
}

// How much of a surface the air hides.
float fog_share(float range, vec3 rule) {
    return mix(rule.x * range / (range + rule.z), 1.0, smoothstep(0.74, 1.0, range * rule.y));
}

// Its colour, and how much of a surface it hides.
vec4 fog_at(vec3 offset) {
    float inverse_range = inversesqrt(dot(offset, offset)), range = 1.0 / inverse_range;
    float depth = under_water * min(0.06 + range / (range + mix(34.0, 1.3, thickness)) * 1.45, 1.0);
    // A little air is blue, and only a great deal is as pale as the horizon.
    float amount = fog_share(range, fog_rule(offset.y)), blue = 0.4 * (1.0 - amount) * exposure * (1.0 - under_water);
    return vec4(mix(sky_colour(offset * inverse_range), zenith, blue), max(amount, depth));
}

vec3 fogged(vec3 colour, vec3 offset) {
    vec4 fog = fog_at(offset);
    // The eyes open up under water, which swallows red with distance.
    return mix(colour * mix(vec3(1.0), vec3(1.75 - fog.a * 1.2, 1.55, 1.6), under_water - thickness), fog.rgb, fog.a);
}
