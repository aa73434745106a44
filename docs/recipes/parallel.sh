#!/bin/sh
# Vets in shards with GNU Parallel, then merges and verifies:
#   parallel.sh SHARDS OUT.json [vet flags…]
# After an interruption, run it again: finished shards are kept, and the rest resume.
set -eu
shards=$1 out=$2
shift 2
mkdir -p "$out.shards"
seq "$shards" | parallel --quote --joblog "$out.shards/log" --resume-failed \
  dealvet vet "$@" --jobs 1 --resume --shard "{}/$shards" --out "$out.shards/{}.json"
dealvet merge "$out.shards"/*.json --out "$out"
dealvet verify "$out"
rm -r "$out.shards"
