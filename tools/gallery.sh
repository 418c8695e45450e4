#!/bin/sh
# Usage: gallery.sh BUILD_FOLDER [SCENE]...
# Renders docs/gallery and the menu's backdrop with the real client. A scene is a script in tools/gallery,
# whose first line names its seed. SCENE.NAME.txt beside it poses another player.
set -eu
build=$1 bin=$1/bin
shift
scenes=$(dirname "$0")/gallery
out=docs/gallery
scratch=$(mktemp -d)
started=''
stop_all() {
    # shellcheck disable=SC2086 # Each id is a word.
    if [ -n "$started" ]; then kill $started 2>/dev/null || true; fi
    started=''
    wait
}
trap 'stop_all; rm -rf "$scratch"' EXIT
export XDG_DATA_HOME="$scratch" XDG_CONFIG_HOME="$scratch" XDG_CACHE_HOME="$scratch"
mkdir -p "$out"

# await FILE PATTERN
await() {
    for _ in $(seq 600); do
        if grep -q "$2" "$1"; then return; fi
        sleep 0.1
    done
    echo "gallery: gave up waiting for \"$2\" after: $(cat "$1")" >&2
    exit 1
}

# Only a player who has joined once can be made an operator.
enrol() {
    "$bin/hewn-bot" --connect "$address" --name "$1" --script /dev/null >/dev/null
    printf 'op %s\n' "$1" >&3
}

# render SCENE SIZE PICTURE
render() {
    run=$scratch/$1
    mkdir "$run"
    mkfifo "$run/console"
    : >"$run/server"
    "$bin/hewn-server" --world "$run/world" --seed "$(sed -n '1s/^# seed \([0-9]*\).*/\1/p' "$scenes/$1.txt")" \
        --bind 127.0.0.1 --port 0 --set mode=creative --set day_minutes=0 --set view_distance=384 \
        <"$run/console" >"$run/server" 2>"$run/log" &
    started=$!
    exec 3>"$run/console"
    await "$run/server" '^listening on'
    address=$(sed -n 's/^listening on //p' "$run/server")
    enrol Ada
    for pose in "$scenes/$1".*.txt; do
        if [ ! -f "$pose" ]; then continue; fi
        name=$(basename "$pose" .txt | cut -d . -f 2)
        enrol "$name"
        : >"$run/$name"
        { cat "$pose"; printf 'stats\nsleep 600\n'; } |
            "$bin/hewn-bot" --connect "$address" --name "$name" --script - >"$run/$name" 2>>"$run/log" &
        started="$started $!"
        await "$run/$name" bytes_in
    done
    {
        printf 'set shadows on\nset msaa 4\nset far_detail high\nset hud off\nset hand off\nfly on\n'
        cat "$scenes/$1.txt"
        printf 'wait\nframes 2\nscreenshot %s\n' "$3"
    } | "$bin/hewn" --offscreen --connect "$address" --name Ada --size "$2" --view-distance 384 --script - >"$run/Ada"
    if grep -r -I '"ok":false' "$run" >&2; then exit 1; fi
    exec 3>&-
    stop_all
    echo "$3"
}

if [ $# = 0 ]; then set -- backdrop far noon sunset night cave under_water players menus; fi
for scene; do
    case $scene in
    backdrop) render backdrop 1600x900 textures/menu/backdrop.png ;;
    far) render far 1600x900 "$out/far.png" ;;
    menus) "$(dirname "$0")/gallery-menus.sh" "$build" "$out" ;;
    *) render "$scene" 960x540 "$out/$scene.png" ;;
    esac
done
