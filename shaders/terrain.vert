#version 330 core
// Expands a Quad (src/client/mesh/quad.h) into four corners. There are no vertex attributes.
// Variants: SHAPES CUTOUT TRANSLUCENT CASTING DISTANT PACKED BOXES
#include "atmosphere.glsl"

uniform usamplerBuffer quads;       // With a TileLook (src/client/render/tiles.h) in place of the cell.
uniform isamplerBuffer origins;     // For each page of 32 quads: their chunk's position.
uniform samplerBuffer shape_corners;
#ifdef PACKED
uniform samplerBuffer tile_spots;   // See tiles.glsl.

flat out vec3 block_spot;
#endif

out vec3 offset;
out vec2 uv;
// Shading is bilinear over the whole quad, so its diagonal never shows: shade + twist * within.x * within.y.
// Red, green and blue are the light of sky and lamps, and the fourth is the share of the sun.
centroid out vec4 shade;
centroid out vec2 within;
flat out vec4 twist;
flat out vec4 key_and_layer;
flat out vec3 facing;
out vec3 fog_colour, fog_terms;
#ifdef DISTANT
centroid out vec3 corner_light;
centroid out vec4 corner_fog;
flat out float layer;
#endif
#ifdef TRANSLUCENT
flat out vec4 depths;
flat out float is_liquid;
flat out Air air;
#endif

#if defined(SHAPES) || defined(TRANSLUCENT)
flat out vec3 stream; // How fast the texture runs along uv, and whether the liquid is molten.
#endif

const float SURFACE_DROP = 0.125;
const float FOLIAGE_DISTANCE = 24.0;
const float TURN = 6.2831853;

vec3 wind(vec3 place) {
    vec2 phase = vec2(dot(place, vec3(5.0, 4.0, 3.0)), dot(place, vec3(-4.0, 6.0, 7.0))) * (TURN / 64.0);
    vec2 gust = sin(phase + seconds * vec2(0.26, 0.34) * TURN);
    return vec3(gust.x + gust.y * 0.4, gust.x * gust.y * 0.3, gust.y - gust.x * 0.3);
}

void light_corners(uvec4 quad, vec3 normal, float liquid, float glows) {
#ifdef DISTANT
    // Only this corner's light is wanted. With the same in all four, the compiler works it out once.
    uint corner = uint(within.x + 2.0 * within.y);
    uvec4 light = uvec4((corner < 2u ? quad.z : quad.w) >> (corner & 1u) * 16u);
    vec4 steps = vec4(quad.y >> 16u + corner * 4u & 15u);
#else
    uvec4 light = uvec4(quad.z, quad.z >> 16, quad.w, quad.w >> 16);
    vec4 steps = vec4(uvec4(quad.y >> 16, quad.y >> 20, quad.y >> 24, quad.y >> 28) & 15u);
#endif
    vec4 open = 1.0 - steps * (0.245 - 0.025 * steps) * (1.0 - liquid) * (1.0 - glows);
    // A liquid has the light within it, which is a level less than that on it.
    vec4 level = vec4(light & 15u);
    level = min(level + liquid * min(level, 1.0), 15.0) / 15.0;
    vec4 sky = sky_brightness(level), weight = lamp_weight(sky) * lamp_shade(normal);
    vec4 red = lamp_brightness(vec4(light >> 4 & 15u) / 15.0) * weight;
    vec4 green = lamp_brightness(vec4(light >> 8 & 15u) / 15.0) * weight;
    vec4 blue = lamp_brightness(vec4(light >> 12 & 15u) / 15.0) * weight;
    // A little of any lamp is white, or a red one would show nothing of green grass.
    vec4 white = max(red, max(green, blue)) * 0.11;
    vec3 from_sky = ambient_on(normal), least = GLOOM * lamp_shade(normal);
    mat4 corners = mat4(max((sky * from_sky.r + red + white + least.r) * open, glows),
                        max((sky * from_sky.g + green + white + least.g) * open, glows),
                        max((sky * from_sky.b + blue + white + least.b) * open, glows),
                        sun_share(level) * (0.5 + 0.5 * open) * (1.0 - glows));
#ifdef DISTANT
    shade = transpose(corners)[0];
#else
    shade = vec4(1.0 - within.x - within.y, within.x, within.y, 0.0) * corners;
#endif
    twist = vec4(1.0, -1.0, -1.0, 1.0) * corners;
#if !defined(SHADOWS) && !defined(CAUSTICS) && !defined(TRANSLUCENT)
    // Nothing dims the sun from pixel to pixel, so it need not be kept apart.
    shade = vec4(shade.rgb + key_and_layer.rgb * shade.a, 0.0);
    twist = vec4(twist.rgb + key_and_layer.rgb * twist.a, 0.0);
#endif
#ifdef TRANSLUCENT
    depths = steps / 15.0;
    is_liquid = liquid * (1.0 - glows);
    air = frame_air();
#endif
}

void main() {
    uvec4 quad = texelFetch(quads, gl_VertexID >> 2);
    vec3 chunk = vec3((texelFetch(origins, gl_VertexID >> 7).xyz - home_chunk) * 32) + home_corner;
    vec3 cell = vec3(uvec3(quad.x, quad.x >> 10, quad.x >> 5) & 31u);
    uint face = quad.x >> 25 & 7u;
    float lowered = float(quad.x >> 28 & 1u);
#ifdef PACKED
    vec4 spot = texelFetch(tile_spots, int(quad.y & 0xffffu));
    block_spot = spot.xyz;
    quad.y = quad.y & 0xffff0000u | uint(spot.w) >> 13 << 12 | uint(spot.w) & 0xfffu;
#endif
    vec4 flags = vec4(uvec4(quad.y >> 12, quad.y >> 13, quad.y >> 14, quad.y >> 15) & 1u);
    float liquid = flags.x, sways = flags.y, glows = flags.z, turned = flags.w;

    // Arithmetic and not tables: a software renderer pays dearly for an indexed array.
    vec3 across = vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2)));
    vec3 wide = vec3(1.0 - across.x, 0.0, across.x);
    vec3 high = vec3(0.0, 1.0 - across.y, across.y);
    float positive = float(face & 1u);
    vec3 normal = across * (positive * 2.0 - 1.0);

    // Half the faces run their width backward, which keeps them counter-clockwise and their texture unmirrored.
    float turn = dot(cross(wide, high), normal);
    vec2 size = vec2(uvec2(quad.x >> 15, quad.x >> 20) & 31u) + 1.0;
    within = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
    within.x = 0.5 + (within.x - 0.5) * turn;
    vec3 local = cell + across * positive + wide * within.x * size.x + high * within.y * size.y;
    local.y -= SURFACE_DROP * lowered * max(within.y, across.y);
    uv = vec2(dot(local, wide) * turn, -dot(local, high));
    uv = mix(uv, uv.yx, turned);
#ifdef BOXES
    if ((quad.x >> 29 & 5u) == 4u) {
        // See quad_set_box_side().
        uint rows = quad.y >> 18 & 3u | quad.y >> 20 & 12u | quad.y >> 22 & 48u | quad.y >> 24 & 192u;
        float inset = float(quad.x >> 23 & 3u | quad.x >> 26 & 4u | quad.x >> 27 & 8u) / 16.0;
        vec2 first = vec2(uvec2(quad.x >> 15, rows) & 15u), last = vec2(uvec2(quad.x >> 19, rows >> 4) & 15u) + 1.0;
        quad.y &= 0x3333ffffu;
        uv = mix(first + 0.02, last - 0.02, within) / 16.0;
        uv = mix(uv, vec2(uv.y, 1.0 - uv.x), turned);
        uv = mix(uv, 1.0 - uv, sways) * vec2(turn, -1.0);
        within = mix(first, last, within) / 16.0;
        local = cell + across * positive - normal * inset + wide * within.x + high * within.y;
    }
#endif
    offset = chunk + local;
    vec3 shift = vec3(0.0);

#if defined(SHAPES) || defined(TRANSLUCENT)
    bool is_shaped = (quad.x >> 29 & 1u) == 1u;
    stream = vec3(0.0, 0.0, liquid * glows);
    if (is_shaped && liquid == 1.0) {
        // See quad_slope_bits(). The lowest height is a film that still shows.
        uint bits = (quad.x >> 15 & 1023u) | (quad.x >> 30 << 10);
        vec4 heights = vec4(uvec4(bits, bits >> 3, bits >> 6, bits >> 9) & 7u);
        heights = (heights + 1.0 - vec4(equal(heights, vec4(0.0))) * 0.4) / 8.0;
        vec3 corner = across * positive + wide * within.x + high * within.y;
        corner.y *= mix(mix(heights.x, heights.y, corner.x), mix(heights.z, heights.w, corner.x), corner.z);
        local = cell + corner;
        uv = vec2(dot(local, wide) * turn, -dot(local, high));
        offset = chunk + local;
        // Whole steps, so that the texture is in the same place each time that `seconds` wraps.
        vec2 downhill = vec2(dot(heights, vec4(1.0, -1.0, 1.0, -1.0)), dot(heights, vec4(1.0, 1.0, -1.0, -1.0)));
        downhill = round(downhill / max(max(abs(downhill.x), abs(downhill.y)), 0.001) * 0.99);
        stream.xy = lowered * mix(vec2(0.0, 2.0), downhill * vec2(turn, -1.0), across.y);
    } else if (is_shaped) {
        vec4 corner = texelFetch(shape_corners, int(quad.x >> 15 & 1023u) * 4 + (gl_VertexID & 3));
        within = vec2(dot(corner.xyz, wide), dot(corner.xyz, high));
        uv = vec2(mod(corner.w, 32.0), floor(corner.w / 32.0)) * (0.998 / 16.0) + 0.001;
        offset = chunk + cell + corner.xyz;
        // Plants stand a little out of line, bend from the root, and sink away before they are left out.
        vec3 root = chunk + cell + 0.5;
        vec2 scatter = fract(vec2(dot(cell.xz, vec2(0.754, 0.569)), dot(cell.xz, vec2(0.318, 0.877))) + cell.x * cell.z * 0.173);
        float sunk = smoothstep(plant_distance - 14.0, plant_distance, length(root));
        shift = sways * (vec3(scatter.x - 0.5, 0.0, scatter.y - 0.5) * 0.3 - vec3(0.0, sunk * (corner.y + lowered), 0.0) +
                         wind(offset + world_offset) * vec3(0.07, 0.0, 0.07) * max(corner.y, lowered));
    }
#elif defined(CUTOUT)
    shift = wind(offset + world_offset) * 0.035 * sways * (1.0 - smoothstep(0.6, 1.0, length(offset) / FOLIAGE_DISTANCE));
#else
    // Merged quads meet in T-junctions. Growing each by a sliver of a pixel closes the pinholes there.
    shift = (wide * (within.x - 0.5) + high * (within.y - 0.5)) * 0.0001 * length(offset);
#endif

    key_and_layer = vec4(key_on(normal), float(quad.y & 0xfffu));
#ifdef CASTING
    gl_Position = shadow_projection * vec4(offset, 1.0);
#else
    gl_Position = view_projection * vec4(offset + shift, 1.0);
    facing = normal;
    light_corners(quad, normal, liquid, glows);
    fog_colour = fog_at(offset).rgb;
    fog_terms = fog_rule(offset.y);
#endif
#ifdef DISTANT
    corner_light = shade.rgb;
    corner_fog = fog_at(offset);
    layer = key_and_layer.w;
#endif
}
