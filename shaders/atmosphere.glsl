// The sun, the sky and the fog, shared so that distant land fades into exactly the sky behind it.

uniform float view_distance;
uniform float under_water;

const vec3 SUN = vec3(-0.72, 0.62, 0.312);
const vec3 HORIZON = vec3(0.77, 0.87, 0.96);
const vec3 ZENITH = vec3(0.24, 0.48, 0.88);
const vec3 DEEP_WATER = vec3(0.07, 0.27, 0.46);

// `height` is the y of a unit direction.
vec3 sky_colour(float height) {
    float low = 1.0 - clamp(height, 0.0, 1.0);
    return mix(mix(ZENITH, HORIZON, low * low * low), DEEP_WATER, under_water * (0.35 + 0.65 * low));
}

// Warm sun and cool sky, by the direction that a surface faces.
vec3 daylight(vec3 normal) {
    vec3 ambient = mix(vec3(0.44, 0.47, 0.54), vec3(0.62, 0.69, 0.82), normal.y * 0.5 + 0.5);
    return ambient + vec3(0.68, 0.55, 0.30) * max(dot(normal, SUN), 0.0);
}

// `offset` runs from the eyes to the surface.
vec3 fogged(vec3 colour, vec3 offset) {
    float range = length(offset);
    float far = range / view_distance;
    float haze = range / (range + 900.0);
    float edge = smoothstep(0.72, 1.0, far);
    float murk = under_water * min(0.25 + range / 64.0, 1.0);
    return mix(colour, sky_colour(offset.y / range), max(haze + (1.0 - haze) * edge, murk));
}
