#!/bin/sh
# Usage: bench.sh BUILD_FOLDER
# Prints the figures of docs/performance.md. The yardstick is looked for beside $HEWN_TEST_DATA.
set -eu
bin=$1/bin
data=${HEWN_TEST_DATA:-}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The player's own settings would change the figures.
export XDG_CONFIG_HOME="$scratch"

if [ -f "$data/../yardstick/plain_mesher.c" ] && command -v zstd >/dev/null; then
    cc -O2 "$data/../yardstick/plain_mesher.c" -o "$scratch/plain_mesher"
fi
for volume in "$data"/terrain/*.raw.zst; do
    if [ ! -f "$volume" ]; then
        echo "mesh and codec skipped: HEWN_TEST_DATA names no folder with terrain/*.raw.zst"
        break
    fi
    basename "$volume"
    if [ -x "$scratch/plain_mesher" ]; then echo "  plain_mesher $(zstd -dc "$volume" | "$scratch/plain_mesher")"; fi
    echo "  mesh         $("$bin/hewn-bench" mesh "$volume")"
    echo "  edit         $("$bin/hewn-bench" edit "$volume")"
    echo "  codec        $("$bin/hewn-bench" codec "$volume")"
done
echo "pregen $("$bin/hewn-world" pregen "$scratch/pregen" --box -256 -64 -256 255 127 255 --seed 1 --json)"
echo "link at 250 KB/s $("$bin/hewn-bench" link)"
echo "joining a fresh world, then 60 frames"
printf 'wait\nframes 60\nstats\n' |
    "$bin/hewn" --offscreen --world "$scratch/view" --identity "$scratch/key" --seed 1 --script - 2>/dev/null | sed '1d; s/^/  /'
