#!/usr/bin/env bash
# Usage: pages.sh FOLDER BRUME [BRUME_VIEW]
# Writes a man page for each program and each command.
set -euo pipefail
folder=$1 brume=$2 viewer=${3-}
version=$("$brume" --version)

# page NAME SUMMARY SEE_ALSO COMMAND...
page() {
    "${@:4}" --help |
        awk -v name="$1" -v summary="$2" -v see_also="$3" -v version="$version" \
            -f "$(dirname "$0")/page.awk" |
        gzip -9n >"$folder/$1.1.gz"
}

mkdir -p "$folder"
others=()
while read -r command summary; do
    page "brume-$command" "$summary" brume "$brume" "$command"
    others+=("brume-$command")
done < <("$brume" --help | sed -n '/^Commands:/,/^$/s/^  //p')
if [[ $viewer ]]; then
    page brume-view "Set the air of a scene or a frame by eye" brume "$viewer"
    others+=(brume-view)
fi
page brume "Put fog, aerial perspective and beams of light into frames" "${others[*]}" "$brume"
