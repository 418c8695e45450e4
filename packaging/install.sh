#!/bin/sh
# Usage: [PREFIX=/usr/local] [DESTDIR=] install.sh install|uninstall BUILD_FOLDER PART...
# The parts are server, which holds all that both need, and client. One list serves both actions.
set -eu
action=$1 build=$2
shift 2
prefix=${PREFIX-/usr/local}
prefix=${prefix%/}
root=${DESTDIR:-}$prefix
umask 022

case $prefix in
*[\"\'\\%\$\`\&\|]*)
    echo "PREFIX=$prefix has a character that a service or a desktop entry cannot hold; choose a plainer one." >&2
    exit 1
    ;;
/* | '') ;;
*)
    echo "PREFIX=$prefix must be an absolute path, such as PREFIX=\"\$HOME/.local\"." >&2
    exit 1
    ;;
esac

# file MODE PATH COMMAND...: what the command prints becomes that file.
file() {
    mode=$1 target=$root/$2
    shift 2
    if [ "$action" = uninstall ]; then
        rm -f "$target"
        return
    fi
    mkdir -p "${target%/*}"
    # A rename lets a program be replaced while it runs.
    "$@" >"$target.new" || { rm -f "$target.new" && false; }
    chmod "$mode" "$target.new"
    mv -f "$target.new" "$target"
}

# folder PATH SOURCE...: the folder is Hewn's alone, so nothing of an older version stays in it.
folder() {
    target=$root/$1
    shift
    rm -rf "${target:?}"
    if [ "$action" = uninstall ]; then return; fi
    mkdir -p "$target"
    cp -R "$@" "$target"
    chmod -R u=rwX,go=rX "$target"
}

with_prefix() { sed "s|@PREFIX@|$prefix|g" "packaging/$1"; }

program() {
    file 755 "bin/$1" cat "$build/bin/$1"
    file 644 "share/man/man6/$1.6" packaging/man-page.sh "$build/bin/$1"
}

server() {
    program hewn-server
    program hewn-world
    program hewn-bot
    folder share/hewn/mods/base mods/base/*
    file 644 share/hewn/mods/hewn.d.lua cat mods/hewn.d.lua
    folder share/hewn/textures textures/*
    folder share/hewn/sounds sounds/*
    folder share/doc/hewn/docs docs/*.md docs/modding
    folder share/doc/hewn/examples examples/*
    file 644 share/doc/hewn/LICENSE cat LICENSE
    file 644 lib/systemd/system/hewn-server.service with_prefix hewn-server.service
    file 644 lib/systemd/system-preset/90-hewn-server.preset cat packaging/hewn-server.preset
    file 644 lib/sysusers.d/hewn-server.conf cat packaging/hewn-server.sysusers
}

client() {
    program hewn
    folder share/hewn/shaders shaders/*
    file 644 share/applications/hewn.desktop with_prefix hewn.desktop
    for icon in textures/icon/*.png; do
        edge=$(basename "$icon" .png)
        file 644 "share/icons/hicolor/${edge}x$edge/apps/hewn.png" cat "$icon"
    done
}

# The nearest folder that exists decides whether anything can be written.
existing=${root:-/}
while [ ! -e "$existing" ]; do existing=$(dirname "$existing"); done
if [ ! -w "$existing" ]; then
    echo "You may not write to $existing. Run make with sudo, or give it PREFIX=\"\$HOME/.local\"." >&2
    exit 1
fi

for part; do "$part"; done

if [ "$action" = install ]; then
    echo "Installed in ${root:-/}: $*."
else
    for own in share/hewn/mods share/hewn share/doc/hewn; do rmdir "$root/$own" 2>/dev/null || true; done
    echo "Removed from ${root:-/}: $*. Worlds, keys and settings are kept."
fi
