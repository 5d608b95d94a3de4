#!/usr/bin/env bash
# Splits a brume command over the tasks of a Slurm job array, a shard each:
#
#   sbatch --array=1-20 farm.sbatch apply 'shot.####.exr' --scene air.yaml -o 'out/air.####.exr'
#
# Submit the same line again to finish what failed or ran out of time. Every node must see the
# files under the same paths. BRUME names the program, if it is not on the PATH.
#
#SBATCH --job-name=brume
#SBATCH --output=brume-%A-%a.out
#SBATCH --open-mode=append
#SBATCH --cpus-per-task=4
#SBATCH --requeue
set -euo pipefail

if (($# == 0)) || [[ -z ${SLURM_ARRAY_TASK_ID-} ]]; then
    echo "Usage: sbatch --array=1-N farm.sbatch apply|render ARGUMENT..." >&2
    exit 2
fi
first=${SLURM_ARRAY_TASK_MIN:?} last=${SLURM_ARRAY_TASK_MAX:?} count=${SLURM_ARRAY_TASK_COUNT:?}
if ((last - first + 1 != count)); then
    echo "farm.sbatch: the array must be a range with no step or gap, as in --array=1-20" >&2
    exit 2
fi

shard=$((SLURM_ARRAY_TASK_ID - first + 1))/$count
exec "${BRUME:-brume}" "$1" --shard "$shard" --skip-existing \
    --threads "${SLURM_CPUS_PER_TASK:-1}" "${@:2}"
