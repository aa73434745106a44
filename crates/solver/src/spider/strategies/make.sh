#!/bin/sh
# Fits Spider's built-in strategies in the current folder, with the dealvet on the PATH.
set -eu
ladder() { echo "{\"version\": 3, \"family\": \"spider\", \"name\": \"tuned\", \"stages\": [$1]}"; }

# Takes weights and flags, and prints the weights that are fitted for one pass.
fit() {
  start=$1 && shift
  fitted=$(ladder "{\"weights\": {$start}}" | dealvet tune --game spider --strategy - --out - "$@")
  echo "$fitted" | tr -d ' \n' | sed 's/.*{\([^}]*\)}.*/\1/'
}

# Takes weights and limits. Every pass after the first has noise, so that it goes another way.
passes() {
  first=$(echo "$1" | sed -E 's/,"noise":-?[0-9]+//') && shift
  stages='' own=$first
  for limit; do
    stages="$stages{\"limit\": $limit, \"weights\": {$own}}, " own="$first, \"noise\": 100"
  done
  ladder "$stages{\"weights\": {$own}}" | dealvet strategy -
}

plain='"cards": 1, "columns": 5, "off_suit": 10, "gaps": 10, "face_down": 5, "moves": 1, "split": 10,
  "crowding": 5, "tidy_empty": 20'
# The outline wins too few deals of four suits to learn much from them.
rough=$(fit "$plain" --suits 2 --budget 600)
# Whether a pass wins is much a matter of luck, so these take large batches.
several=$(fit "$rough" --suits 4 --budget 1200 --batch 80)
one=$(fit "$several" --suits 1 --budget 400 --batch 80 --steps 100)

passes "$one" 400 >one-suit.json
passes "$several" 600 >two-suits.json
passes "$several" 1400 3000 8000 24000 >four-suits.json
