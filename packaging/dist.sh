#!/bin/sh
# Usage: dist.sh OUT_FOLDER VERSION
# Packs the files that git tracks, as they are now. The tarball lists them in MANIFEST, so it can pack itself.
set -eu
name=hewn-$2
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$1" "$stage/$name"
manifest=$stage/$name/MANIFEST

if [ -e .git ]; then
    git -c core.quotePath=false ls-files >"$manifest"
elif [ -f MANIFEST ]; then
    cp MANIFEST "$manifest"
else
    echo "There is no list of the source files here. Run make dist in a git clone, or in a tarball that it made." >&2
    exit 1
fi
tar -cf "$stage/copy.tar" --verbatim-files-from -T "$manifest"
tar -xf "$stage/copy.tar" -C "$stage/$name"
tar -cf "$stage/$name.tar" -C "$stage" --format=gnu --sort=name --mtime="@$(packaging/source-date.sh)" \
    --owner=0 --group=0 --numeric-owner --mode=u=rwX,go=rX,a-s "$name"
gzip -9 -n <"$stage/$name.tar" >"$1/$name.tar.gz"
echo "$1/$name.tar.gz"
