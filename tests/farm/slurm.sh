#!/usr/bin/env bash
# Usage: slurm.sh BRUME_PROGRAM
# Runs examples/farm.sbatch on a Slurm of one node, and compares the bytes with a single run's.
# The cluster belongs to the calling user, listens on loopback, and lives in a temporary folder.
set -euo pipefail
BRUME=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
work=$(mktemp -d)
export BRUME SLURM_CONF=$work/slurm.conf PATH=$PATH:/usr/sbin
daemons=()

stop() {
    local status=$?
    ((${#daemons[@]} < 3)) || timeout 10 scancel --name brume || true
    for ((i = ${#daemons[@]} - 1; i >= 0; i--)); do
        kill "${daemons[i]}" 2>/dev/null || true
        wait "${daemons[i]}" || true
    done
    ((status == 0)) || tail -n 20 "$work"/*.log "$work"/shot/brume-*.out >&2 || true
    rm -rf "$work"
}
trap stop EXIT

start() {
    "$@" >"$work/$1.log" 2>&1 &
    daemons+=($!)
}

await() {
    for _ in {1..150}; do
        "$@" && return
        sleep 0.2
    done
    echo "Gave up waiting for: $*" >&2
    exit 1
}

is_idle() { [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; }

is_taken() { grep -qs ":$(printf %04X "$1") " /proc/net/tcp /proc/net/tcp6; }

start_cluster() {
    local port=20000 user address
    while is_taken $port || is_taken $((port + 1)); do port=$((port + 2)); done
    # Slurm listens either everywhere or where the name of the host points.
    read -r address _ < <(getent ahostsv4 "$(hostname)")
    if [[ $address != 127.* ]]; then
        echo "This needs a host name that resolves to loopback, not to $address" >&2
        exit 1
    fi
    user=$(id -un)
    chmod 755 "$work" # munged insists that all can reach its socket
    mkdir "$work"/{state,spool}
    mungekey --create --keyfile "$work/munge.key"
    cat >"$SLURM_CONF" <<CONFIG
ClusterName=brume
SlurmctldHost=localhost($address)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$user
SlurmdUser=$user
AuthType=auth/munge
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=$address CPUs=8
PartitionName=farm Nodes=localhost Default=YES
CONFIG
    start munged --foreground --socket "$work/munge.socket" --key-file "$work/munge.key" \
        --pid-file "$work/munged.pid" --seed-file "$work/munged.seed"
    await test -S "$work/munge.socket"
    start slurmctld -D
    start slurmd -D -N localhost
    await is_idle
}

submit() { timeout 120 sbatch --wait --array="$1" "$root/examples/farm.sbatch" "${@:2}"; }

start_cluster
mkdir "$work/shot" "$work/single"
cd "$work/shot"
cat >scene.yaml <<'SCENE'
camera: {position: {keys: {1: [0, 2, 9], 10: [3, 1, 4]}}, rotation: [-10, 0, 0]}
ambient: [1, 1, 1]
objects: [{type: plane}, {type: sphere, position: [0, 1, 0]}]
output: {size: [96, 54]}
SCENE
# shellcheck disable=SC2016 # the name must reach brume as it stands
awkward='it'\''s a "shot" $(touch hit); *'
"$BRUME" render scene.yaml --frames 1-10 -o "$awkward.####.exr" --output.depth "$awkward.####.exr" -q
job=(apply "$awkward.####.exr" --fog mist --fog.color auto -o "out put/$awkward.####.png"
    --log "out put/labels.jsonl")
"$BRUME" "${job[@]}" -q
mv "out put" ../single

submit 1-3 "${job[@]}"
diff -r "out put" "../single/out put"

# Another number of tasks, counted from 0, mends a lost frame and a torn one.
rm "out put/$awkward.0002.png"
truncate -s 100 "out put/$awkward.0007.png"
submit 0-1 "${job[@]}"
diff -r "out put" "../single/out put"
[[ $(cat brume-*.out | grep -c '4 of 5 frames were already done') == 2 && ! -e hit ]]

: >"$awkward.0005.exr"
if submit 1-2 "${job[@]}" -o 'again/####.png'; then
    echo "A bad frame did not fail its task" >&2
    exit 1
fi
grep -q 'failed: 5$' brume-*.out
[[ $(find again -type f | wc -l) == 9 ]]
echo "The array's files are the single run's."
