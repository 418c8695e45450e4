#!/bin/sh
# Usage: run-tests.sh BUILD_FOLDER [PATTERN]
# Runs the tests whose file or name matches the pattern, several at a time, because most of them wait.
# Those that match $EXCEPT are left out.
set -eu
runner=$(cd "$1" && pwd)/tests/hewn-tests
tools=$(cd "$(dirname "$0")" && pwd)
results=$1/tests/results.txt
if [ -d "${HEWN_TEST_DATA:-}" ]; then HEWN_TEST_DATA=$(cd "$HEWN_TEST_DATA" && pwd); fi
export LSAN_OPTIONS="suppressions=$tools/leaks.supp:print_suppressions=0"
export UBSAN_OPTIONS=print_stacktrace=1

names=$("$runner" --list | grep -E -e "${2:-.}" | grep -E -v -e "${EXCEPT:-^$}" |
    sed 's|^tests/integration|0|' | sort -s -k 1,1 | cut -d ' ' -f 2)
twice=$(echo "$names" | sort | uniq -d)
if [ -z "$names" ] || [ -n "$twice" ]; then
    echo "No test matches, or two have the same name: $twice" >&2
    exit 1
fi
echo "$names" | xargs -n 1 -P "${TEST_JOBS:-4}" "$runner" | tee "$results"

# A test that died without a word counts as failed.
passed=$(grep -c '^pass ' "$results" || true)
skipped=$(grep -c '^skip ' "$results" || true)
failed=$(($(echo "$names" | wc -l) - passed - skipped))
grep '^FAIL ' "$results" || true
echo "$passed passed, $failed failed, $skipped skipped"
[ "$failed" = 0 ]
