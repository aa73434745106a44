#!/bin/sh
# Fits the open games' built-in ladders in the current folder, with the dealvet on the PATH.
set -eu
first=$(mktemp)
trap 'rm -f "$first"' EXIT

# fit NAME START FLAGS…: fits each stage of START, and writes NAME.json.
fit() {
  name=$1 start=$2
  shift 2
  dealvet tune --strategy "$start" --budget 5000 "$@" --out - >"$name.json"
}

# fit_lanes NAME START STEPS FLAGS…: the same, after many more STEPS for the first stage.
fit_lanes() {
  name=$1 start=$2 steps=$3
  shift 3
  dealvet tune --strategy "$start" --stages 1 --steps "$steps" "$@" --out - >"$first"
  fit "$name" "$first" "$@"
}

# With four cells, too few deals get past the lanes to fit the later stages on. So three come first.
fit_lanes freecell-3 buried-next 1500 --cells 3
fit_lanes freecell freecell-3.json 2500
fit_lanes freecell-2 freecell-3.json 300 --cells 2
fit freecell-1 buried-next --cells 1 --steps 300
fit_lanes bakers buried-next 600 --game bakers
fit eight-off bakers.json --game eight-off
fit seahaven buried-next --game seahaven --steps 300
fit_lanes relaxed-freecell buried-next 600 --game relaxed-freecell --cells 3
fit relaxed-seahaven buried-next --game relaxed-seahaven
fit beleaguered-castle buried-next --game beleaguered-castle
fit eager buried-next --autoplay eager
fit short buried-next --short --steps 700
