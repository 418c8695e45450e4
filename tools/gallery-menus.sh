#!/bin/sh
# Usage: gallery-menus.sh BUILD_FOLDER OUT_FOLDER
# Saves menu-title.png, menu-worlds.png and menu-settings.png from the real client. It first plays a moment
# in three worlds, in a scratch folder, so that the list has something to show.
set -eu
hewn=$1/bin/hewn
out=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME="$scratch/data" XDG_CONFIG_HOME="$scratch/config" USER=Ada
mkdir -p "$out"

# Takes a name, a seed, a mode, the time of day there, and how long ago it was played.
make_world() {
    world=$XDG_DATA_HOME/hewn/worlds/$1
    mkdir -p "$world"
    echo "mode = $3" >"$world/server.ini"
    printf '%s\n' "set hud off" "set hand off" "say /time $4" wait "screenshot $world/preview.png" |
        "$hewn" --offscreen --world "$world" --seed "$2" --size 256x144 --view-distance 160 --script - >"$scratch/replies"
    if grep '"ok":false' "$scratch/replies" >&2; then exit 1; fi
    touch -d "$5 ago" "$world"
}

make_world "Castle by the sea" 12 creative 10:00 "20 minutes"
make_world "Weekend with Mira" 3 survival 17:30 "2 days"
make_world "Мой мир" 7 creative 13:00 "3 weeks"
for menu in title worlds settings; do
    "$hewn" --size 960x540 --menu-picture "$menu" "$out/menu-$menu.png"
done
