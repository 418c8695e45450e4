#!/bin/sh
# Usage: gallery-menus.sh BUILD_FOLDER OUT_FOLDER
# Saves menu-title.png, menu-worlds.png, menu-settings.png, menu-recipes.png and menu-furnace.png from the real
# client. It first plays a moment in three worlds, in a scratch folder, so that the list has something to show.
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

{
    printf 'say /%s\n' "time 10:00" "fill -2 39 -3 3 39 2 base:planks" "tp Ada 0.5 40 0.5" \
        "setblock 0 40 -2 base:workbench" "setblock 1 40 -2 base:furnace"
    printf 'say /give Ada base:%s\n' stone_pickaxe "torch 14" "planks 23" "apple 4" "stone 61" "iron_ore 9" "coal 7" \
        "iron_ingot 4" "leather 3" "wheat 6" "feather 2" "oak_sapling 3" "raw_meat 2"
    printf '%s\n' "set hand off" wait "interact 0 40 -2" "sleep 0.2" "screenshot $out/menu-recipes.png" close \
        "interact 1 40 -2" "send hotbar:6" "send hotbar:7" "sleep 10" "screenshot $out/menu-furnace.png"
} | "$hewn" --offscreen --world "$scratch/survival" --seed 12 --size 960x540 --view-distance 160 --script - >"$scratch/replies"
if grep '"ok":false' "$scratch/replies" >&2; then exit 1; fi
