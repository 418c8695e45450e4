#version 330 core
// Opaque land that is far away. A software renderer pays for every input of every small triangle.
#include "atmosphere.glsl"

uniform sampler2DArray tiles;

in vec2 uv;
centroid in vec3 corner_light;
centroid in vec4 corner_fog;
flat in float layer;

out vec4 pixel;

void main() {
    pixel = vec4(mix(toned(texture(tiles, vec3(uv, layer)).rgb * corner_light), corner_fog.rgb, corner_fog.a), 1.0);
}
