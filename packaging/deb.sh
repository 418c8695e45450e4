#!/bin/sh
# Usage: deb.sh BUILD_FOLDER OUT_FOLDER VERSION PART...
# Makes a Debian package of each part of install.sh: hewn-server of server, and hewn of client.
set -eu
build=$1 out=$2 version=$3
shift 3
umask 022
SOURCE_DATE_EPOCH=$(packaging/source-date.sh)
export SOURCE_DATE_EPOCH
architecture=$(dpkg --print-architecture)
maintainer='The Hewn authors <hewn@example.invalid>'
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$out" "$stage/debian"
# dpkg-shlibdeps works only where it finds this.
: >"$stage/debian/control"

add_documents() {
    documents=$tree/usr/share/doc/$package
    mkdir -p "$documents"
    rm -f "$tree/usr/share/doc/hewn/LICENSE"
    cp LICENSE "$documents/copyright"
    printf '%s (%s) unstable; urgency=medium\n\n  * Hewn %s.\n\n -- %s  %s\n' "$package" "$version" "$version" \
        "$maintainer" "$(LC_ALL=C date -u -R -d "@$SOURCE_DATE_EPOCH")" >"$documents/changelog"
    gzip -9 -n "$documents/changelog" "$tree"/usr/share/man/man6/*
    install -D -m 644 packaging/debian/lintian-overrides "$tree/usr/share/lintian/overrides/$package"
}

add_control() {
    libraries=$(cd "$stage" && dpkg-shlibdeps -O "$tree"/usr/bin/* 2>"$stage/log") || { cat "$stage/log" >&2 && false; }
    size=$(find "$tree" -printf '%y %s\n' | awk '{ kib += $1 == "f" ? int(($2 + 1023) / 1024) : 1 } END { print kib }')
    mkdir "$tree/DEBIAN"
    sed -e "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@MAINTAINER@/$maintainer/; s/@SIZE@/$size/" \
        -e "s/@LIBRARIES@/${libraries#shlibs:Depends=}/" "packaging/debian/$package.control" >"$tree/DEBIAN/control"
    (cd "$tree" && find usr -type f -print0 | LC_ALL=C sort -z | xargs -0 md5sum) >"$tree/DEBIAN/md5sums"
    for script in postinst prerm postrm; do
        if [ -f "packaging/debian/$package.$script" ]; then
            install -m 755 "packaging/debian/$package.$script" "$tree/DEBIAN/$script"
        fi
    done
}

for part; do
    if [ "$part" = client ]; then package=hewn; else package=hewn-$part; fi
    tree=$stage/debian/$package
    mkdir "$tree"
    PREFIX=/usr DESTDIR=$tree packaging/install.sh install "$build" "$part" >/dev/null
    strip --remove-section=.comment --remove-section=.note "$tree"/usr/bin/*
    add_documents
    add_control
    find "$tree" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
    file=$out/${package}_${version}_$architecture.deb
    dpkg-deb --root-owner-group -Zxz --build "$tree" "$file" >/dev/null
    echo "$file"
done
