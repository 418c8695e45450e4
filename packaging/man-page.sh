#!/bin/sh
# Usage: man-page.sh PROGRAM
# Prints a program's man page: packaging/man/NAME.6, with what the program's --help says in place of
# the lines @SYNOPSIS@ (its usage), @USAGE@ (what each form does) and @TABLES@ (options and the rest).
set -eu
name=$(basename "$1")
version=$("$1" --version)
# shellcheck disable=SC2088 # The page is to show the tilde.
help=$(XDG_CONFIG_HOME='~/.config' XDG_DATA_HOME='~/.local/share' XDG_CACHE_HOME='~/.cache' "$1" --help)
day=$(date -u -d "@$("$(dirname "$0")/source-date.sh")" +%F)

printf '.TH %s 6 %s "Hewn %s" Games\n.nh\n.ad l\n' "$(echo "$name" | tr '[:lower:]' '[:upper:]')" "$day" "${version##* }"
printf '%s\n' "$help" | awk -v name="$name" '
function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/~/, "\\(ti", text)
    return text ~ /^[.\047]/ ? "\\&" text : text
}
# Bold for what is typed as it stands, and italics for the words in capitals that stand for a value.
function styled(form,    done) {
    while (match(form, /[A-Z][A-Z_]*/)) {
        done = done roff(substr(form, 1, RSTART - 1)) "\\fI" substr(form, RSTART, RLENGTH) "\\fB"
        form = substr(form, RSTART + RLENGTH)
    }
    return "\\fB" done roff(form) "\\fR"
}
function split_row(row) {
    sub(/^ +/, "", row)
    form = meaning = ""
    if (!match(row, /  +/)) form = row
    else { form = substr(row, 1, RSTART - 1); meaning = substr(row, RSTART + RLENGTH) }
}
function add(text) { part[tables ? "@TABLES@" : "@USAGE@"] = part[tables ? "@TABLES@" : "@USAGE@"] text "\n" }

FILENAME != "-" { if ($0 in part) printf "%s", part[$0]; else if ($0 !~ /^@/) print; next }
/^$/ { in_prose = 0; next }
!tables && $0 ~ "^(Usage:)? +" name "( |$)" {
    sub(/^Usage:/, "")
    split_row($0)
    part["@SYNOPSIS@"] = part["@SYNOPSIS@"] (forms++ ? ".br\n" : "") styled(form) "\n"
    if (meaning != "") add(".TP\n" styled(form) "\n" roff(meaning))
    next
}
/^Options:$/ { tables = 1 }
# A heading is named by its words up to the first comma; all of it is kept as a sentence.
tables && /^[A-Z].*:$/ {
    title = sentence = $0
    sub(/( and |[,;:]).*/, "", title)
    sub(/:$/, ".", sentence)
    add(".SH " toupper(roff(title)) (sentence == title "." ? "" : "\n" roff(sentence)))
    in_prose = 0
    next
}
{
    split_row($0)
    if (/^  [^ ]/ && meaning != "") add(".TP\n" styled(form) "\n" roff(meaning))
    else { sub(/^ +/, ""); add((in_prose ? "" : ".PP\n") roff($0)) }
    in_prose = meaning == ""
}' - "$(dirname "$0")/man/$name.6"

cat <<'EOF'
.SH EXIT STATUS
0 is success, 1 a failure with its cause on standard error, and 2 wrong usage.
.SH SEE ALSO
EOF
for page in "$(dirname "$0")"/man/*.6; do
    other=$(basename "$page" .6)
    if [ "$other" != "$name" ]; then printf '.BR %s (6),\n' "$other" | sed 's/-/\\-/'; fi
done
printf '%s\n' 'and the manual in' ".IR \"${PREFIX-/usr/local}/share/doc/hewn/docs\" ."
