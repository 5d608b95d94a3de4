#!/usr/bin/env bash
# Usage: unbroken.sh FROZEN_LIST CURRENT_LIST
# Fails on any difference between two lists from surface.sh, unless it is an addition.
set -euo pipefail
awk '
function broken(line, why) { print "Broken: " line why; failed = 1 }
NR == FNR { frozen[$0] = 1; if ($1 == "descriptor" || $1 == "struct") size[$2] = $3; next }
{ current[$0] = 1; if ($1 == "descriptor" || $1 == "limit") now[$1 " " $2] = $3 }
# Older callers leave anything in the padding, so a new field must lie past their whole struct.
$1 == "field" && !($0 in frozen) {
    split($2, name, ".")
    if (name[1] in size && $3 < size[name[1]]) broken($0, " lies inside the frozen struct")
}
END {
    for (line in frozen) {
        split(line, part, " "); grown = part[1] " " part[2]
        if (!(line in current) && !(grown in now && now[grown] > part[3] + 0))
            broken(line, " is gone or has changed")
    }
    exit failed
}' "$1" "$2"
