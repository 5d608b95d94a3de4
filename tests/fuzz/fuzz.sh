#!/usr/bin/env bash
# Usage: fuzz.sh PROGRAM FOLDER PARSER [LIBFUZZER_OPTION...]
# Fuzzes one parser. FOLDER keeps the inputs that reach new code, and any that shows a fault.
set -euo pipefail
program=$1 folder=$2 parser=$3
shift 3
root=$(dirname "${BASH_SOURCE[0]}")/../..
corpus=$folder/$parser
mkdir -p "$corpus"

# seed NAME TEXT [BYTES] adds so many bytes of samples after the text, whose escapes are expanded.
seed() { printf '%b%*s' "$2" "${3-0}" '' >"$corpus/seed-$1"; }

# npy NAME TYPE IS_FORTRAN SHAPE
npy() {
    local dictionary="{'descr': '$2', 'fortran_order': $3, 'shape': ($4), }"
    seed "$1" "\x93NUMPY\x01\x00\x50\x00$(printf '%-79s' "$dictionary")\n" 96
}

# A seed for each key of the reference, at its default, in printf's format of section, key and value.
seed_keys() {
    awk -F ' *[|] *' -v format="$1" -v corpus="$corpus" '
        /^#+ / { section = $0; sub(/^#+ /, "", section) }
        /^[|] `/ {
            gsub(/[`"]/, "")
            printf format, section, $2, ($6 == "" ? 1 : $6) >(corpus "/seed-" NR)
            close(corpus "/seed-" NR)
        }' "$root/docs/reference.md"
}

case $parser in
ies)
    for type in 1 2 3; do
        seed "$type" "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 3 2 $type 2 0 0 0\n1 1 9\n0 45 90\n0 90\n9 5 0 8 4 1\n"
    done
    seed tilt 'IESNA91\r\nTILT=INCLUDE\r\n1 2 0 90 1 .5\r\n1,900,1,2,1,1,1,0,0,0,1,1,9,0,180,0,1e2,3\r\n'
    ;;
pfm)
    seed color 'PF\n2 3\n-1.0\n' 72
    seed grey 'Pf\r\n3 2\r\n1\r\n' 24
    ;;
npy)
    npy float '<f4' False '2, 3'
    npy half '>f2' True '1, 2, 3, 4'
    npy integer '<i8' False '3L, 2L, 1L'
    ;;
csv)
    seed commas 'frame,output,fog.color\n1,a.png,"1,0,0"\n\n2,"say ""b""\n.png",\n'
    seed semicolons '\xef\xbb\xbfsep=;\r\nFrame;x\r\n1;-0,5e3\r\n2;1.500\r\n'
    seed tabs 'frame\tx\n1\t2\n'
    ;;
scene)
    cp "$root"/examples/*.yaml "$corpus"
    seed_keys '%s:\n  %s: {keys: {1: "%s"}}\n'
    seed keyframes 'version: 1\nfog: {density: {keys: {1: 0.1, 9: 2}}, color: {keys: {1: "#102030", 5: [1, 0, 0]}}}\n'
    seed aliases 'objects:\n- &a {type: sdf, solids: [{type: sphere}], scatter: 3}\n- {<<: [*a], scale: 2}\n'
    ;;
flags)
    seed_keys '--%s.%s\n%s\n'
    seed air '--fog\nmist\n--fog.color=#B4BDC9\n--beams\non\n--sun.direction\n-1,-2,0.5\n--ramp.end=9\n'
    seed camera '--camera.position\n[0, 2, 9]\n--camera.lens=35\n--output.size\n64,48\n--depth.range=1,9\n'
    seed sky '--aerial=on\n--environment.sky\non\n--fog=off\n--output.depth\nz.exr\n'
    ;;
esac

BRUME_FUZZ=$parser exec "$program" -max_len=2048 -timeout=60 -artifact_prefix="$folder/$parser-" \
    "$@" "$corpus"
