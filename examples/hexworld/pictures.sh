#!/usr/bin/env bash
# Usage: pictures.sh BUILD_FOLDER
# Remakes the pictures of docs/integration.md. It needs a display, such as xvfb-run's.
set -euo pipefail
game=$(realpath "$1")/hexworld
cd "$(dirname "${BASH_SOURCE[0]}")/../../docs/images"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# picture NAME GRID FLAGS... takes a screenshot for each string of flags, and lays them out.
picture() {
    local name=$1 grid=$2 flags words shots=()
    shift 2
    for flags; do
        read -ra words <<<"$flags"
        shots+=("$work/${#shots[@]}.bmp")
        "$game" --size 1920,1080 "${words[@]}" --screenshot "${shots[-1]}"
    done
    oiiotool "${shots[@]}" --mosaic "$grid" --resize:filter=lanczos3 960x0 \
        --compression jpeg:80 -o "$name.jpg"
}

lake='--at 175,-110 --facing 118,-7 --hour 7.6 --look'
picture hexworld 1x1 ''
picture hexworld-day 2x2 '--hour '{6.15,12,17.2,19.5}
picture hexworld-looks 2x2 "$lake "{bare,original,sky,height-fog}
picture hexworld-debug 2x1 '--hour 8.5 --look '{positions,shadows}
