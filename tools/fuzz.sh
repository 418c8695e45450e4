#!/usr/bin/env bash
# Builds and runs the fuzz targets of tests/fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

usage() {
    cat <<'END'
Usage: fuzz.sh BUILD_FOLDER [--seconds S | --ci] [--jobs N] [TARGET]...

Runs each target, or all, for S seconds (default 300), N at a time (default: one for each core). What a
target learns stays in BUILD_FOLDER/fuzz/corpus for the next time. With --ci it starts from the seeds alone,
with a fixed random seed, and makes a fixed number of runs that takes a few seconds.
END
}

wrong() {
    echo "fuzz.sh: $1" >&2
    usage >&2
    exit 2
}

[ "${1:---help}" != --help ] || { usage; exit; }
build=$1
shift
seconds=300 ci='' jobs=$(nproc) targets=()
while [ $# -gt 0 ]; do
    case $1 in
    --seconds | --jobs)
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || wrong "$1 takes a whole number above 0"
        if [ "$1" = --jobs ]; then jobs=$2; else seconds=$2; fi
        shift
        ;;
    --ci) ci=yes ;;
    --help) usage && exit ;;
    *)
        [ -f "tests/fuzz/$1_fuzz.c" ] || wrong "there is no option or target \"$1\"; see tests/fuzz/*_fuzz.c"
        targets+=("$1")
        ;;
    esac
    shift
done
if [ ${#targets[@]} = 0 ]; then
    for source in tests/fuzz/*_fuzz.c; do targets+=("$(basename "$source" _fuzz.c)"); done
fi

fuzz=$build/fuzz
MAKEFLAGS='' make --no-print-directory -s -f tools/build.mk -j"$jobs" BUILD="$build" "${targets[@]/#/$fuzz/bin/}"
export HEWN_ASSETS=$PWD UBSAN_OPTIONS=print_stacktrace=1
# The targets write the same few files again and again, which is many times quicker in memory.
scratch=$(mktemp -d -p /dev/shm hewn-fuzz.XXXXXX 2>/dev/null || mktemp -d)
trap 'rm -rf "$scratch"' EXIT

ci_runs() {
    case $1 in
    codecs) echo 20000 ;;
    handshake) echo 4000 ;;
    client | text) echo 600 ;;
    rescue) echo 50 ;;
    *) echo 120 ;;
    esac
}

run_target() {
    local work=$fuzz/work/$1 corpus=$fuzz/corpus/$1 limits=(-max_total_time="$seconds")
    if [ -n "$ci" ]; then corpus=$work/corpus limits=(-seed=1 -runs="$(ci_runs "$1")"); fi
    rm -rf "$work"
    mkdir -p "$work/seeds" "$corpus" "$fuzz/findings"
    # Leaks are looked for once, at the end: to look after each run would take longer than the run.
    if HEWN_FUZZ_FOLDER=$work TMPDIR=$scratch "$fuzz/bin/$1" "${limits[@]}" -max_len=65536 -timeout=120 -reload=0 \
        -detect_leaks=0 -entropic_scale_per_exec_time="$([ -n "$ci" ] && echo 0 || echo 1)" \
        -dict="$work/words" -artifact_prefix="$fuzz/findings/$1-" "$corpus" "$work/seeds" >"$work/log" 2>&1; then
        awk -v name="$1" '/DONE/ { edges = $4 } /^Done/ { print "pass " name ": " $2 " runs in " $5 " s, " edges " edges" }' "$work/log"
    else
        grep -v '^#[0-9]' "$work/log" | tail -n 80 | cut -c 1-300 >&2
        echo "FAIL $1: to see it again, run $fuzz/bin/$1 on the file named above"
    fi
}

export -f run_target ci_runs
export fuzz scratch seconds ci
# shellcheck disable=SC2016 # The inner shell expands it.
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$jobs" bash -c 'run_target "$1"' - | tee "$fuzz/results.txt"
[ "$(grep -c '^pass ' "$fuzz/results.txt")" = ${#targets[@]} ]
