#!/usr/bin/env bash
# Usage: gallery.sh BUILD_FOLDER [NAME...]
# Remakes the pictures in docs/images, or only those named, by the commands in docs/gallery.md.
set -euo pipefail
build=$(realpath "$1")
shift
wanted=" $* "
cd "$(dirname "${BASH_SOURCE[0]}")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# keep NAME saves NAME.png as the best JPEG under 60 kB. Those in a series are shown smaller.
keep() {
    local size=960x540 quality=92 picture=docs/images/$1.jpg
    [[ $1 != fog-* && $1 != d3d-* ]] || size=480x270
    oiiotool "$work/$1.png" --resize:filter=blackman-harris:filterwidth=3 $size -o "$work/small.png"
    while oiiotool "$work/small.png" --compression "jpeg:$quality" -o "$picture" &&
        (($(wc -c <"$picture") >= 60000)); do
        quality=$((quality - 2))
    done
    echo "$picture"
}

is_wanted() { [[ $wanted == "  " || $wanted == *" $1 "* ]]; }

while read -ra words; do
    name=$(basename "${words[-1]}" .png)
    is_wanted "$name" || continue
    words[-1]=$work/$name.png
    "$build/brume" "${words[@]:1}" --output.samples 16
    keep "$name"
done < <(grep '^brume render ' docs/gallery.md)

if is_wanted lantern; then
    "$build/lantern" "$work/lantern.png"
    keep lantern
fi
