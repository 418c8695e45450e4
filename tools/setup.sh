#!/bin/sh
# Installs what is missing for the given groups: server, client, test, lint, bench, fuzz, docs, deb, install-test.
# On Debian and Ubuntu it uses apt-get. Elsewhere it lists what to install.
set -eu

# group | Debian package | how to tell that it is there | what it is
NEEDS='
server|gcc|command cc|a C compiler
server|libc6-dev|header stdio.h|the C library headers
server|pkg-config|command pkg-config|pkg-config
server|libenet-dev|module libenet|ENet
server|libzstd-dev|module libzstd|zstd
server|zlib1g-dev|module zlib|zlib
server|libsodium-dev|module libsodium|libsodium
server|liblua5.4-dev|module lua5.4 lua-5.4 lua54 lua|Lua 5.4
server|libsqlite3-dev|module sqlite3|SQLite
server|libpq-dev|module libpq|libpq 14 or later
server|libutf8proc-dev|module libutf8proc|utf8proc
server|libinih-dev|module inih|inih
server|libmicrohttpd-dev|module libmicrohttpd|libmicrohttpd
server|libpng-dev|module libpng|libpng
client|libsdl2-dev|module sdl2|SDL2
client|libsdl2-mixer-dev|module SDL2_mixer|SDL2_mixer
client|libepoxy-dev|module epoxy|libepoxy
client|libcglm-dev|module cglm|cglm
client|libfreetype-dev|module freetype2|FreeType
client|libfontconfig-dev|module fontconfig|fontconfig
client|libraqm-dev|module raqm|Raqm
client|fonts-dejavu-core|none|a font
client|fonts-droid-fallback|none|a font for Chinese and Japanese
client|libgl1|none|OpenGL
client|libegl1|none|EGL
client|libgl1-mesa-dri|none|the Mesa drivers
test|check|module check|Check
test|xvfb|command Xvfb|Xvfb
test|xdotool|command xdotool|xdotool
test|x11-xkb-utils|command setxkbmap|setxkbmap
test|postgresql|postgres|the PostgreSQL server
lint|clang-format|command clang-format|clang-format
lint|clang-tidy|command clang-tidy|clang-tidy
lint|lua-check|command luacheck|luacheck
lint|shellcheck|command shellcheck|ShellCheck
lint|glslang-tools|command glslangValidator|glslang
lint|flake8|command flake8|Flake8
lint|mypy|command mypy|mypy
bench|python3|command python3|Python 3.10 or later
bench|xvfb|command Xvfb|Xvfb
bench|postgresql|postgres|the PostgreSQL server
bench|zstd|command zstd|the zstd program
fuzz|clang|command clang|Clang
fuzz|libclang-rt-dev|none|libFuzzer
docs|doxygen|command doxygen|Doxygen
deb|dpkg-dev|command dpkg-shlibdeps|the Debian packaging tools
deb|binutils|command strip|strip
install-test|mandoc|command mandoc|mandoc
install-test|desktop-file-utils|command desktop-file-validate|desktop-file-utils
'

has() { command -v "$1" >/dev/null 2>&1; }

uses_apt() { has apt-get && has dpkg-query; }

# is_present PACKAGE KIND [NAME]...
is_present() {
    package=$1 kind=$2
    shift 2
    case $kind in
    command) has "$1" ;;
    postgres) has initdb || [ -n "$(find /usr/lib/postgresql -name initdb 2>/dev/null)" ] ;;
    header) cc -E -include "$1" -x c /dev/null >/dev/null 2>&1 ;;
    module)
        for name; do
            if [ "$name" = lua ]; then name='lua >= 5.4'; fi
            if pkg-config --exists "$name" 2>/dev/null; then return 0; fi
        done
        return 1
        ;;
    # Only the package manager knows of these. Elsewhere the game says so if one is missing.
    none) ! uses_apt || [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | head -n 1)" = installed ] ;;
    esac
}

packages='' descriptions=''
while IFS='|' read -r group package probe description; do
    case " $* " in *" ${group:-none} "*) ;; *) continue ;; esac
    # shellcheck disable=SC2086 # The probe is several words.
    if is_present "$package" $probe; then continue; fi
    packages="$packages $package"
    descriptions="$descriptions
  $description (Debian calls it $package)"
done <<EOF
$NEEDS
EOF
[ -n "$packages" ] || exit 0

if ! uses_apt; then
    echo "Install these, with their development files, and run make again:$descriptions" >&2
    exit 1
fi

as_root=''
if [ "$(id -u)" != 0 ]; then
    if ! has sudo; then
        echo "Run this as root, and then make again: apt-get install$packages" >&2
        exit 1
    fi
    as_root=sudo
fi
echo "Installing${as_root:+ with sudo}:$packages" >&2
# One broken source in the list need not stop the install.
$as_root apt-get update -qq >&2 || true
# The tests start a PostgreSQL of their own, so the package is kept from making and starting the system's.
case "$packages " in *" postgresql "*)
    no_cluster=/etc/postgresql-common/createcluster.d/hewn-setup.conf
    trap '$as_root rm -f "$no_cluster"' EXIT
    trap 'exit 1' HUP INT TERM
    $as_root mkdir -p "${no_cluster%/*}"
    echo 'create_main_cluster = false' | $as_root tee "$no_cluster" >/dev/null
    ;;
esac
# shellcheck disable=SC2086 # Each package is a word.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages >&2
