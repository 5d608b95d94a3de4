#!/usr/bin/env bash
# Usage: library.sh LIBBRUME_SO HEADER_FOLDER CXX
# The shared core needs only libc and libm, and exports exactly what its headers declare.
set -euo pipefail
library=$1 headers=$2 cxx=$3
export LC_ALL=C

needed=$(objdump -p "$library" | awk '$1 == "NEEDED" { print $2 }')
for name in $needed; do
    if [[ $name != lib[cm].so* && $name != ld-linux* ]]; then
        echo "The core needs $name"
        exit 1
    fi
done

sed -nE 's/^BRUME_API [^(]*\b(brume_\w+)\(.*/\1/p' "$headers"/*.h | sort >declared.txt
nm --dynamic --defined-only --format=just-symbols "$library" | sort >exported.txt
grep -qx brume_create declared.txt
diff -u declared.txt exported.txt

# A function that lacked C linkage would leave this C++ program with an undefined name.
{
    printf '#include "%s"\n' "$headers"/*.h
    sed 's/.*/auto *address_of_& = \&&;/' declared.txt
    echo 'int main() {}'
} >linkage.cpp
"$cxx" -I"$headers/.." linkage.cpp "$library" -o linkage
