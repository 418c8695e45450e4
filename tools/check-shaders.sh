#!/bin/sh
# Validates each shader, with its #include lines expanded as the game expands them.
set -eu
for shader in shaders/*.vert shaders/*.frag; do
    if ! report=$(awk -F '"' '/^#include "/ { while ((getline line < ("shaders/" $2)) > 0) print line; next } 1' "$shader" |
        glslangValidator --stdin -S "${shader##*.}"); then
        echo "$shader: $report" >&2
        exit 1
    fi
done
