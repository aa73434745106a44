#!/bin/bash
# Submits a Slurm job array of shards, and a job that merges them once all have succeeded:
#   slurm.sh SHARDS OUT.json [vet flags…]
# Run it in a folder that every node shares. A requeued task resumes from its checkpoint.
# Give Slurm your cluster's options through its SBATCH_ variables.
set -eu
shards=$1 out=$2
shift 2
mkdir -p "$out.shards"
array=$(sbatch --parsable --array "1-$shards" --requeue --output "$out.shards/%a.log" \
  /dev/stdin "$out" "$@" <<'TASK'
#!/bin/sh
out=$1
shift
exec dealvet vet "$@" --jobs "${SLURM_CPUS_PER_TASK:-1}" --resume \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "$out.shards/$SLURM_ARRAY_TASK_ID.json"
TASK
)
sbatch --dependency "afterok:${array%%;*}" --output "$out.shards/merge.log" /dev/stdin "$out" <<'MERGE'
#!/bin/sh
exec dealvet merge "$1.shards"/*.json --out "$1"
MERGE
