#!/usr/bin/env bash
# Usage: slurm.sh SHARDS [FLAGS OF `grader grade`...]
# Run it in a course folder that the nodes share, with `grader` on PATH. It grades the class as a
# job array, waits, and merges the shards into out/.
set -euo pipefail
shards=$1
shift
parts=$(mktemp -d "$PWD/shards.XXXXXX")

# Status 3 means a Judge Error, with whole results; `merge` reports it, and any missing shard.
sbatch --wait --job-name=grade --array="1-$shards" --cpus-per-task=1 --time=30 \
    --output="$parts/%a.json" --error="$parts/%a.log" /dev/stdin "$@" <<'JOB' || true
#!/bin/sh
exec grader grade --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --jobs "$SLURM_CPUS_PER_TASK" --format json "$@"
JOB

cat "$parts"/*.log >&2
grader merge "$parts"/*.json --report out
rm -r "$parts"
