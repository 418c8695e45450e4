#version 330 core
// Opaque land that is far away. A software renderer pays for every input of every small triangle.
// Variants: PACKED
#include "atmosphere.glsl"
#include "tiles.glsl"

in vec2 uv;
centroid in vec3 corner_light;
centroid in vec4 corner_fog;
flat in float layer;

out vec4 pixel;

void main() {
    pixel = vec4(mix(toned(block_texel(uv, layer).rgb * corner_light), corner_fog.rgb, corner_fog.a), 1.0);
}
