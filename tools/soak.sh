#!/usr/bin/env bash
# Watches a real server's memory and descriptors while bots join, explore and leave.
set -euo pipefail

usage() {
    cat <<'END'
Usage: soak.sh BUILD_FOLDER [--minutes M | --seconds S] [--bots N]

Runs a server on loopback for M minutes (default 20) with N bots (default 100). Each explores new land for
up to a minute or so, and then a new one takes its place. It fails if memory is not level, a descriptor has
leaked, a bot was refused or dropped, or the world does not pass `hewn-world check`.
END
}

wrong() {
    echo "soak.sh: $1" >&2
    usage >&2
    exit 2
}

[ "${1:---help}" != --help ] || { usage; exit; }
bin=$1/bin
shift
seconds=1200 bots=100
while [ $# -gt 0 ]; do
    [ "$1" != --help ] || { usage; exit; }
    case $1 in --minutes | --seconds | --bots) ;; *) wrong "there is no option \"$1\"" ;; esac
    [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || wrong "$1 takes a whole number above 0"
    case $1 in
    --minutes) seconds=$((60 * $2)) ;;
    --seconds) seconds=$2 ;;
    --bots) bots=$2 ;;
    esac
    shift 2
done
[ "$seconds" -ge 40 ] || wrong "a soak takes at least 40 seconds"

# Memory is level if the last quarter's mean is within this of the second quarter's. The first is for warming up.
slack_percent=10 slack_kib=4096
samples=40
stay=$((seconds < 300 ? seconds / 5 : 60))

work=$(mktemp -d "${TMPDIR:-/tmp}/hewn-soak.XXXXXX")
swarm='' server=''
end() {
    # shellcheck disable=SC2086 # Either may be empty.
    kill $swarm $server 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap end EXIT

failures=0
fail() {
    echo "FAIL: $1"
    failures=$((failures + 1))
}

give_up() {
    tail -n 20 "$work/server.log" >&2
    echo "FAIL: $1"
    exit 1
}

mkfifo "$work/in" "$work/out"
"$bin/hewn-server" --world "$work/world" --seed 1 --bind 127.0.0.1 --port 0 --set max_players=$((2 * bots)) \
    --set max_per_address=0 --set spawn_radius=5000 <"$work/in" >"$work/out" 2>"$work/server.log" &
server=$!
exec 3>"$work/in" 4<"$work/out"
read -r -t 60 _ _ address <&4 || give_up "the server did not start"

field() { grep -o "\"$1\":[0-9.]*" <<<"$2" | head -n 1 | cut -d : -f 2; }

# Sets status, resident and descriptors.
look() {
    kill -0 "$server" 2>/dev/null || give_up "the server has died"
    echo status >&3
    read -r -t 60 status <&4 || give_up "the server does not answer"
    resident=$(awk '/^VmRSS/ { print $2 }' "/proc/$server/status")
    descriptors=$(find "/proc/$server/fd" -mindepth 1 | wc -l)
}

row='%8s %8s %8s %9s %13s %12s\n'
report() {
    # shellcheck disable=SC2059 # The format is ours.
    printf "$row" "$1" "$(field players "$status")" "$(field chunks_loaded "$status")" \
        "$(field entities "$status")" "$resident" "$descriptors"
}

look_when_empty() {
    local deadline=$((SECONDS + 120))
    while look && [ "$(field players "$status")$(field chunks_loaded "$status")" != 00 ]; do
        [ "$SECONDS" -lt "$deadline" ] || give_up "players or chunks are left after all have gone: $status"
        sleep 1
    done
    report "$1"
}

# shellcheck disable=SC2059
printf "$row" seconds players chunks entities resident_KiB descriptors
# Each worker opens the database at its first load, so the count to return to is taken after a short visit.
"$bin/hewn-bot" --connect "$address" --swarm 10 --seconds 3 --view-distance 64 >/dev/null 3>&- 4<&-
look_when_empty before
descriptors_before=$descriptors

"$bin/hewn-bot" --connect "$address" --swarm "$bots" --seconds "$seconds" --stay "$stay" --view-distance 64 \
    >"$work/swarm.json" 3>&- 4<&- &
swarm=$!
started=$SECONDS sums=(0 0 0 0)
for ((i = 0; i < samples; i++)); do
    while [ $((SECONDS - started)) -lt $((i * seconds / samples)) ]; do sleep 0.2; done
    look
    report $((SECONDS - started))
    sums[4 * i / samples]=$((sums[4 * i / samples] + resident))
done
wait "$swarm" || fail "the swarm failed"
swarm=''
look_when_empty after
summary=$(cat "$work/swarm.json")
echo "$summary"

early=$((4 * sums[1] / samples)) late=$((4 * sums[3] / samples))
echo "resident memory: $early KiB in the second quarter, $late KiB in the last"
[ "$late" -le $((early + early * slack_percent / 100 + slack_kib)) ] ||
    fail "memory grew by more than $slack_percent% and $slack_kib KiB"
[ "$descriptors" -le "$descriptors_before" ] || fail "$((descriptors - descriptors_before)) descriptors leaked"
[ "$(field dropped "$summary")" = 0 ] || fail "bots were dropped"
# Those that were still joining at the end count as neither.
[ "$(field joined "$summary")" -ge $(($(field asked "$summary") - bots / 10)) ] || fail "bots could not join"
[ "$(field left "$summary")" -ge "$bots" ] || fail "too few bots came and went for this to show anything"

echo stop >&3
wait "$server" || fail "the server did not stop cleanly"
server=''
"$bin/hewn-world" check "$work/world" || fail "the world is damaged"
[ "$failures" = 0 ] || exit 1
echo "soak passed"
