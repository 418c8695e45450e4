#!/bin/sh
# Usage: play.sh BUILD_FOLDER [OPTION]...
# Starts the game. With no display and no options, it plays a short tour offscreen instead.
set -eu
build=$1
shift
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ $# -gt 0 ]; then exec "$build/bin/hewn" "$@"; fi

echo "There is no display, so Hewn plays a short tour offscreen."
tour=$(dirname "$0")/tour.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
{
    cat "$tour"
    echo "screenshot $build/tour.png"
} | "$build/bin/hewn" --offscreen --world "$scratch/world" --identity "$scratch/key" --seed 12 \
    --set mode=creative --script - >"$scratch/replies"
if grep '"ok":false' "$scratch/replies" >&2; then exit 1; fi
echo "The tour's screenshot is $build/tour.png"
