#!/bin/sh
# Usage: save-world-fixture.sh BUILD_FOLDER [postgresql]
# Plays a small world with every kind of record, and saves it with a backup of it in tests/data/worlds, under the
# number of this build's format. Run it once for each new format, after `make test`. A saved world is never replaced.
# With `postgresql`, it copies that world into a database and saves a dump in tests/data/databases. Run that next,
# and also for each new format of the shared schema.
set -eu
test=a_world_made_today_holds_what_the_saved_ones_do
if [ "${2:-}" = postgresql ]; then test=the_schemas_of_a_database_do_not_change_without_a_new_format; fi
HEWN_SAVE_FIXTURE=1 "$1/tests/hewn-tests" "$test"
