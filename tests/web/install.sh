#!/usr/bin/env bash
# install.sh PACKAGE FOLDER makes a fresh Vite project there, with the package installed as a user would.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
package=$(realpath "$1")
pinned() { node -p "'$1@' + require('$here/../../bindings/web/package.json').devDependencies['$1']"; }

rm -rf "$2"
mkdir -p "$2"
cp "$here"/project/* "$2"
cd "$2"
echo '{ "private": true, "type": "module" }' >package.json
npm install --prefer-offline --no-audit --no-fund --ignore-scripts "$package" \
    "$(pinned three)" "$(pinned @types/three)" "$(pinned vite)" >&2
