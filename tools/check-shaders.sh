#!/bin/sh
# Validates each shader, with its #include lines expanded as the game expands them: plain, and with each
# name on its line "// Variants:" defined.
set -eu
for shader in shaders/*.vert shaders/*.frag; do
    variants="PLAIN $(sed -n 's|^// Variants:||p' "$shader")"
    for variant in $variants; do
        if ! report=$(awk -F '"' '/^#include "/ { while ((getline line < ("shaders/" $2)) > 0) print line; next } 1' "$shader" |
            glslangValidator --stdin -l "-D$variant" -S "${shader##*.}"); then
            echo "$shader ($variant): $report" >&2
            exit 1
        fi
    done
done
