#!/bin/sh
# Vets in shards with GNU Parallel, then merges and verifies:
#   parallel.sh SHARDS OUT.json [vet flags…]
# After an interruption, run it again: finished shards are kept, and the rest resume.
set -eu
shards=${1:?how many shards?} out=${2:?which manifest?}
shift 2
[ "$shards" -ge 1 ] || { echo "give the number of shards first" >&2 && exit 2; }

boards='' budget='' previous=''
for word; do
  case $previous=$word in
    --boards=* | *=--boards=*) boards=${word#--boards=} ;;
    --prove-budget=* | *=--prove-budget=*) budget=${word#--prove-budget=} ;;
    *=--details* | *=--stats*) echo "every shard would write the same $word" >&2 && exit 2 ;;
  esac
  previous=$word
done

# The folder is named for the flags and the files that they name, so no other run's shards count.
run=$(for word in "$shards" "$@"; do
  printf '%s\n' "$word"
  [ ! -f "${word#--*=}" ] || cat "${word#--*=}"
done | cksum)
folder=$out.shards-${run%% *}
mkdir -p "$folder"

seq "$shards" | parallel --quote --joblog "$folder/log" --resume-failed \
  dealvet vet "$@" --jobs 1 --resume --shard "{}/$shards" --out "$folder/{}.json"
dealvet merge "$folder"/*.json --out "$out"
dealvet verify "$out" ${boards:+--boards "$boards"} ${budget:+--prove-budget "$budget"}
rm -r "$folder"
