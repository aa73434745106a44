#!/bin/sh
# Fits Klondike's built-in strategies in the current folder, with the dealvet on the PATH.
set -eu

# Takes the stages of an outline, and flags.
fit() {
  stages=$1 && shift
  echo "{\"version\": 3, \"family\": \"klondike\", \"stages\": [$stages]}" |
    dealvet tune --game klondike --take-back --strategy - --out - "$@"
}

plain='"weights": {"buried_next": 1, "cards_left": 1}'
fit "{$plain}" --draw 1 --budget 200 --steps 400 >draw-1.json

# The last stage also proves, so it is fitted on all deals, and not on those that the others leave.
last=$(fit "{$plain}" --draw 3 --budget 200 --steps 300)
last=$(echo "$last" | sed '1,/"stages"/d; /]/,$d')
fit "{\"limit\": 100, $plain}, {\"limit\": 500, $plain}, $last" --draw 3 --stages 2 --steps 300 \
  >draw-3.json
fit "$last" --draw 3 --passes 3 --budget 400 --steps 300 >few-passes.json
