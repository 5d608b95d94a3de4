#!/usr/bin/env bash
# Usage: release.sh /PATH/TO/DEB
# The checks that change the system or take minutes, and so stay out of CI.
set -euo pipefail
deb=$1 here=$(cd "$(dirname "$0")" && pwd)
version=$(dpkg-deb --field "$deb" Version)
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qy)
((EUID == 0)) || apt=(sudo "${apt[@]}")

if dpkg-query -s brume >/dev/null 2>&1; then
    echo "This check installs and then removes brume. Remove the installed one first." >&2
    exit 1
fi
trap '"${apt[@]}" purge brume' EXIT
"${apt[@]}" install --no-install-recommends "$deb"
"$here/installed.sh" "$version"
"$here/fetched.sh" "$version" wine
