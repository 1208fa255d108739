#!/bin/bash
# Runs one shard of a frogbit search as a task of a Slurm job array. When it is requeued, the
# task resumes from its checkpoint.
#
#     sbatch --array=0-63 slurm-array.sh 64 results count 9 --method dfs
#     frogbit merge results/*.json
#
# The number of shards is an argument, so that some of them can be submitted again on their own.
#
#SBATCH --job-name=frogbit
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

shards=$1 folder=$2
shift 2
mkdir -p "$folder"
name=$folder/$SLURM_ARRAY_TASK_ID
# Slurm's SIGTERM goes to this script, so frogbit takes its place, and saves when that comes.
exec "${FROGBIT:-frogbit}" "$@" --threads "${SLURM_CPUS_PER_TASK:-1}" --json \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --checkpoint "$name.checkpoint" >"$name.json"
