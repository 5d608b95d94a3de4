#!/usr/bin/env bash
# Includes point one way: apps; pipeline and sketch; config; render;
# io, comp, sky and gpu; core; cpu; kernel. The renderer and
# the programs reach the air through the public headers alone, as any engine would.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

core='brume/(brume|d3d9|multiple|params|shader|volumes)\.h'
status=0

# may FOLDER PATTERN [GREP_OPTION...]: of Brume's own headers, the folder includes only itself and these.
may() {
    local layers='\.\./\.\.|brume|cli|view|pipeline|sketch|config|render|io|comp|sky|gpu|headless|core|cpu|kernel'
    if grep -rnE "^ *# *include (\"($layers)|<brume)/" "${@:3}" "$1" |
        grep -vE "include [<\"](${1#*/}/|$2)"; then
        echo "Those includes in $1 go against the order in $0"
        status=1
    fi
}

may src/kernel 'kernel/'
may src/cpu "kernel/|$core"
may src/core "cpu/|kernel/|$core"
may src/sky "core/|cpu/|kernel/|$core|brume/sky"
may src/comp "core/|$core|brume/comp"
apis=(--exclude-dir={gl,vulkan,spirv,headless})
may src/gpu "core/|cpu/|kernel/|$core|brume/gpu" "${apis[@]}"
# A graphics API only executes plans, and the planner knows none.
may src/gpu/gl 'brume/(brume|gl|gpu)\.h'
may src/gpu/spirv 'brume/spirv\.h'
may src/gpu/vulkan 'brume/(gpu|spirv|vulkan)\.h'
may src/gpu/headless 'headless/|brume/(gl|gpu|vulkan)\.h'
if grep -rnE '^ *# *include ("(gpu/)?(gl|vulkan)/|<(GL|vulkan)/)' "${apis[@]}" src/gpu ||
    grep -rnE '^ *# *include "\.\./' src/gpu/{gl,vulkan}; then
    echo "Those includes cross between the planner and a graphics API"
    status=1
fi
may src/io "comp/|$core"
# Two private headers that hold no air: how a panorama is read, so that the drawn sky meets the
# ramp's with no seam, and how a descriptor is copied in, for the libraries with an API of their own.
may src/render 'io/|comp/|brume/|sky/panorama\.h'
may src/config 'render/|io/|brume/|core/density\.h'
may src/sketch 'config/|render/|io/|brume/|core/descriptor\.h'
may src/pipeline 'config/|render/|io/|comp/|headless/|brume/|core/(density|descriptor|image)\.h'
may bindings/python/native 'render/|io/|brume/pipeline'
may bindings/web/native 'config/|render/|brume/'
may apps/cli 'pipeline/|config/|render/|io/|brume/'
may apps/view 'pipeline/|config/|render/|io/|brume/'
exit "$status"
