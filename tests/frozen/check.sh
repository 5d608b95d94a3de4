#!/usr/bin/env bash
# Usage: check.sh CC [--record]
# Nothing in frozen.txt has changed, and the clients and scenes here use all that there is today.
# --record first writes additions into frozen.txt.
set -euo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
export LC_ALL=C
"$here/surface.sh" "$1" >current.txt
"$here/unbroken.sh" "$here/frozen.txt" current.txt
if [[ ${2-} == --record ]]; then
    cp current.txt "$here/frozen.txt"
elif ! diff "$here/frozen.txt" current.txt; then
    echo "These additions break nothing. To freeze them, build the target freeze."
fi

# A client names each variable after its struct. An inline helper uses the functions that it calls.
{
    cat "$here"/*.c | grep -oE '\bbrume_\w+\(|\b\w+(\.|->)\w+' | sed -E 's/->/./; s/^\w+\./brume_&/'
    grep -hoE '^    brume_\w+\(' "$here"/../../include/brume/*.h
    # The scenes have a key a line, so indentation gives its path. `seed: 3` is seed.seed.
    awk 'match($0, /^[ -]*[a-z_]+:/) {
        key = substr($0, 1, RLENGTH - 1); sub(/^[ -]*/, "", key); indent = RLENGTH - length(key)
        while (depth && indents[depth] >= indent) depth--
        path = depth ? paths[depth] "." key : key
        print depth ? path : key "." key
        paths[++depth] = path; indents[depth] = indent
    }' "$here"/*.yaml
} | tr -d ' (' | sort -u >used.txt
awk '$1 ~ /^(function|field|key)$/ && $2 !~ /\.struct_size$/ { print $2 }' current.txt | sort -u |
    comm -23 - used.txt | sed 's/^/Not used in tests\/frozen: /' >unused.txt
cat unused.txt
[[ ! -s unused.txt ]]
