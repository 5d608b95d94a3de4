#!/usr/bin/env bash
# Usage: webgl.sh TEST_WEBGL
# Has the test write its page, opens that in headless Chromium with software WebGL and no network,
# and hands the test what comes of it.
set -euo pipefail
profile=$(mktemp -d)
trap 'rm -rf "$profile"' EXIT
options=(--headless --log-level=3 --use-angle=swiftshader --enable-unsafe-swiftshader --disable-quic
    --no-first-run --disable-background-networking --disable-component-update --disable-sync
    --host-resolver-rules='MAP * ~NOTFOUND' --user-data-dir="$profile")
# Chromium will not start as root with its sandbox.
((EUID != 0)) || options+=(--no-sandbox)

"$1" write
timeout 120 chromium "${options[@]}" --dump-dom "file://$PWD/webgl.html" | "$1"
