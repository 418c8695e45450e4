#version 330 core
#include "atmosphere.glsl"
#include "terrain_surface.glsl"

void main() {
    pixel = vec4(fogged(lit_texel().rgb, offset), 1.0);
}
