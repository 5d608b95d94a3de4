#!/usr/bin/env bash
# Usage: readme.sh FOLDER
# Runs the README's first commands on the latest commit, in a bare Debian 12 root that it makes in
# FOLDER, to find any missing install step. It needs root, and takes about ten minutes.
set -euo pipefail
project=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
root=$(realpath -m "$1")
if [[ -e $root ]]; then
    echo "$root exists already, and so may not be bare" >&2
    exit 1
fi

debootstrap --variant=minbase bookworm "$root" >/dev/null
mkdir "$root/brume"
git -C "$project" archive HEAD | tar -x -C "$root/brume"
awk '/^```sh/ { inside = 1; next } inside && /^```/ { exit } inside' "$root/brume/README.md" \
    >"$root/commands.sh"

# The mounts, and any service that a package starts, end with these namespaces.
unshare --mount --pid --fork --mount-proc="$root/proc" \
    sh -c "mount --rbind /dev \"\$0/dev\" && exec chroot \"\$0\" \"\$@\"" "$root" \
    env -i -C /brume HOME=/root PATH=/usr/sbin:/usr/bin bash -ex /commands.sh
test -s "$root/brume/build/demo.png"
