#!/bin/sh
# Usage: save-world-fixture.sh BUILD_FOLDER
# Plays a small world with every kind of record, and saves it with a backup of it in tests/data/worlds, under the
# number of this build's format. Run it once for each new format, after `make test`. A saved world is never replaced.
set -eu
HEWN_SAVE_FIXTURE=1 "$1/tests/hewn-tests" a_world_made_today_holds_what_the_saved_ones_do
