#!/usr/bin/env bash
# Usage: neon.sh ARM_FINGERPRINT HOST_FINGERPRINT COMPARE_FLOATS
# NEON, run under qemu, must give the same bytes as AVX2 on this machine.
set -euo pipefail
arm=$1 host=$2 compare_floats=$3

qemu-aarch64 -L /usr/aarch64-linux-gnu "$arm" neon neon.floats
test -s neon.floats
if grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo; then
    "$host" avx2 avx2.floats
    cmp neon.floats avx2.floats
fi

# This much can be asked of any machine, with or without fused multiply-add.
"$host" scalar scalar.floats
"$compare_floats" neon.floats scalar.floats
