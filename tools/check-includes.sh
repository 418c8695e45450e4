#!/bin/sh
# Checks the direction of includes under src/: a folder may include only itself, the folders before it in
# its own tree, and common. Each library is also kept to the folders that are meant to know of it.
set -eu
grep -r -n --include='*.[ch]' '^#include' src | awk -F : '
function rank_tree(tree, list,    names, count, i) {
    count = split(list, names, " ")
    for (i = 1; i <= count; i++) rank[tree "/" names[i]] = i
}
function complain(why) { print $1 ":" $2 ": " why; failed = 1 }
function confine(headers, folders) { if (header ~ headers && own !~ folders) complain(own " may not include " header) }
BEGIN {
    rank_tree("common", "base content world sim protocol net")
    rank_tree("server", "worldgen storage game mods connection admin main.c")
    rank_tree("client", "connection game light mesh script platform gl render ui audio app main.c")
}
{
    split($1, path, "/")
    own = path[2] "/" path[3]
    split($3, quoted, /["<>]/)
    header = quoted[2]
    split(header, target, "/")
    other = target[1] "/" target[2]
    if (!(own in rank)) complain(own " has no place in the order of folders")
    else if ($3 ~ /"/) {
        allowed = (other in rank) && (target[1] == path[2] ? rank[other] <= rank[own] : target[1] == "common")
        if (!allowed) complain(own " may not include " header)
    }
    confine("^(SDL|ft2build|fontconfig|raqm|png)", "^client/platform")
    confine("^(epoxy|cglm)/", "^client/(gl|render|ui|app)")
    confine("^(lua|lauxlib|zlib)", "^server/mods")
    confine("^(sqlite3|libpq)", "^server/storage")
    confine("^enet/", "^common/net")
    confine("^(sys/|(unistd|fcntl|pthread|poll|signal|dirent|time)\\.h)", "^(common/base|client/platform)")
}
END { exit failed }' >&2
