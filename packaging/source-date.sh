#!/bin/sh
# Prints the time that every package and page is stamped with, so that the same source gives the same bytes:
# $SOURCE_DATE_EPOCH, or that of the last commit, or in a source tarball that of its files.
set -eu
cd "$(dirname "$0")/.."
if [ -n "${SOURCE_DATE_EPOCH:-}" ]; then
    echo "$SOURCE_DATE_EPOCH"
elif [ ! -e .git ] || ! git log -1 --format=%ct 2>/dev/null; then
    date -r Makefile +%s
fi
