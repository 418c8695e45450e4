#!/bin/sh
# Usage: install-test.sh BUILD_FOLDER
# Tries what users get: `make install`, the Debian packages and the source tarball. It installs into a
# temporary folder outside the checkout, where a program can find nothing but what was installed.
set -eu
build=$1
scratch=$(mktemp -d)
server=''
trap '[ -z "$server" ] || kill "$server" 2>/dev/null; rm -rf "$scratch"' EXIT
unset HEWN_ASSETS MAKEFLAGS

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# Takes the programs as they are built.
run_make() { make -s --no-print-directory -o all -o server BUILD="$build" "$@"; }

# Requires that every line of a script is answered with ok.
run_script() {
    script=$1
    shift
    printf '%b' "$script" | timeout 300 "$@" --view-distance 64 --script - >replies 2>log || fail "$*: $(cat replies log)"
    if grep -v '"ok":true' replies; then fail "$* did not follow its script"; fi
}

enter_empty_home() {
    cd "$(mktemp -d -p "$scratch")"
    export HOME="$PWD"
    unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
}

# serve BIN_FOLDER
serve() {
    mkfifo printed
    "$1/hewn-server" --world world --bind 127.0.0.1 --port 0 --set generator=flat --set mode=creative \
        </dev/null >printed 2>server.log &
    server=$!
    exec 3<printed
    read -r line <&3 || fail "the server did not start: $(cat server.log)"
    address=${line#listening on }
}

stop_serving() {
    kill "$server"
    wait "$server" || fail "the server did not stop cleanly: $(cat server.log)"
    server=''
}

try_server() {
    enter_empty_home
    serve "$1"
    run_script 'place 2 0 0 base:glass\n' "$1/hewn-bot" --connect "$address" --name Bot
    stop_serving
    [ "$("$1/hewn-world" get world 2 0 0)" = base:glass ] || fail "the bot's block was not saved"
    "$1/hewn-server" --new-mod gems >/dev/null
    "$1/hewn-server" --check-mods gems >/dev/null
    "$1/hewn-server" --check-mods "$1/../share/doc/hewn/examples" >/dev/null
    cd "$checkout"
}

try_client() {
    enter_empty_home
    run_script 'wait\nstats\nscreenshot view.png\n' "$1/hewn" --offscreen --size 320x180 --name Ada --world own --set generator=flat
    grep -q '"quads_drawn":[1-9]' replies || fail "the game drew nothing"
    cd "$checkout"
}

check_man_pages() {
    for program in "$1"/bin/*; do
        page=$1/share/man/man6/${program##*/}.6
        mandoc -T lint -W warning "$page"
        # Each row of --help is an entry of the page, with the same words.
        mandoc -T ascii -O width=1000 "$page" | sed "s/.$(printf '\b')//g" | tr -s ' \n' ' ' >"$scratch/page"
        "$program" --help | grep '^  [^ ]' | tr -s ' ' | while IFS='' read -r row; do
            grep -q -F -e "$row" "$scratch/page" || fail "$page lacks:$row"
        done
    done
}

checkout=$PWD

echo 'make install'
run_make install-server PREFIX=/opt/hewn DESTDIR="$scratch/staged" >/dev/null
[ ! -e "$scratch/staged/opt/hewn/bin/hewn" ] || fail 'install-server installed the game'
run_make install PREFIX=/opt/hewn DESTDIR="$scratch/staged" >/dev/null
if grep -r -l -F -e "$scratch" -e @PREFIX@ "$scratch/staged"; then fail 'these name the wrong prefix'; fi
moved="$scratch/Мои игры (1)"
mv "$scratch/staged/opt/hewn" "$moved"
try_server "$moved/bin"
try_client "$moved/bin"
check_man_pages "$moved"
desktop-file-validate "$moved/share/applications/hewn.desktop"

echo 'make uninstall'
run_make uninstall PREFIX="$moved" >/dev/null
if find "$moved" ! -type d -o -name 'hewn*' | grep .; then fail 'uninstall left these'; fi

echo 'make deb'
run_make deb >"$scratch/packages"
server_package=$(grep /hewn-server_ "$scratch/packages") client_package=$(grep /hewn_ "$scratch/packages")
if dpkg-deb -f "$server_package" Depends | grep -E 'sdl|libgl|epoxy|x11|font|freetype'; then
    fail 'the server package depends on something graphical'
fi
dpkg-deb -x "$server_package" "$scratch/root"
try_server "$scratch/root/usr/bin"
for package in "$server_package" "$client_package"; do dpkg-deb --fsys-tarfile "$package" | tar -t; done |
    grep -v '/$' | sort | uniq -d | grep . && fail 'both packages hold these'
dpkg-deb -x "$client_package" "$scratch/root"
try_client "$scratch/root/usr/bin"

if [ -e .git ] || [ -f MANIFEST ]; then
    echo 'make dist'
    tarball=$(run_make dist)
    mkdir "$scratch/source"
    (umask 077 && tar -xf "$tarball" -C "$scratch/source" --strip-components=1 --no-same-permissions)
    cmp "$tarball" "$scratch/source/$(cd "$scratch/source" && build=build && run_make dist)"
    make -s -n -C "$scratch/source" -f tools/build.mk BUILD=build programs tests >/dev/null
fi
echo 'install-test passed'
