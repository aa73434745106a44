#!/bin/sh
# Fits the strategies of Golf and TriPeaks in the current folder, with the dealvet on the PATH.
set -eu
plain='"weights": {"turned": 10, "uncovered": -2, "ready": -2, "like_ranks": 1, "end_ranks": 2}'

# Takes two stages' sizes, and flags. The last stage has no beam, so there is nothing to fit in it.
fit() {
  stages="{$1, $plain}, {$2, $plain}, {$plain}" && shift 2
  echo "{\"version\": 3, \"family\": \"golf\", \"stages\": [$stages]}" |
    dealvet tune --strategy - --stages 2 --steps 80 --out - "$@"
}

fit '"limit": 600, "beam": 16' '"limit": 2400, "beam": 64' --game golf --ranks plain >golf.json
fit '"limit": 150, "beam": 4' '"limit": 1000, "beam": 32' --game tripeaks >tripeaks.json
