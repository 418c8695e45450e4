#!/bin/sh
# Usage: TRIPS=500 trip-test.sh BUILD_FOLDER
# Bots travel between two servers on one PostgreSQL, which are killed, frozen and restarted meanwhile.
# SEED=N deals other faults than seed 1 does.
set -eu
trips=${TRIPS:-500}
seed=${SEED:-1}
case $trips$seed in *[!0-9]*)
    echo "TRIPS and SEED must be whole numbers" >&2
    exit 2
    ;;
esac
# The test fails by itself once nothing moves, so its time limit can grow with the trips.
CK_TIMEOUT_MULTIPLIER=$(awk "BEGIN { print 1 + $trips / 100 }") HEWN_TRIPS=$trips HEWN_TRIP_SEED=$seed \
    exec "$1/tests/hewn-tests" every_item_exists_once_while_bots_travel_and_servers_and_the_database_fail
