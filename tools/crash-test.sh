#!/bin/sh
# Usage: KILLS=200 crash-test.sh BUILD_FOLDER
# Kills a server again and again under editing bots. Each run of the test takes 20 kills and a seed of its own;
# SEED=N starts from another seed than 1.
set -eu
left=${KILLS:-200}
seed=${SEED:-1}
case $left$seed in *[!0-9]*)
    echo "KILLS and SEED must be whole numbers" >&2
    exit 2
    ;;
esac
total=$left
while [ "$left" -gt 0 ]; do
    kills=$((left < 20 ? left : 20))
    HEWN_KILLS=$kills HEWN_KILL_SEED=$seed "$1/tests/hewn-tests" every_confirmed_edit_survives_kills_at_random_moments
    left=$((left - kills))
    seed=$((seed + 1))
done
echo "$total kills lost nothing that was confirmed, and the world passed its check after each"
