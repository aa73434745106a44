#!/bin/sh
# Runs fc-solve on Microsoft's deals, and prints its results as `dealvet compare` reads them:
#   fc-solve.sh FIRST LAST [fc-solve options…] > fc-solve.csv
#   dealvet compare tuned results:fc-solve.csv --dealer microsoft --seeds FIRST-LAST
# For another game, set GAME to dealvet's flags for it, and give fc-solve its own.
set -eu
seed=$1 last=$2
shift 2
[ $# -gt 0 ] || set -- -l lg
export FREECELL_SOLVER_QUIET=1
boards=$(mktemp)
trap 'rm -f "$boards"' EXIT
# shellcheck disable=SC2086 # GAME is several words.
dealvet deal --dealer microsoft --seeds "$seed-$last" ${GAME:-} --format fc-solve >"$boards"

echo seed,verdict,positions,moves
# One line for each board, with | between its own lines.
awk -v RS= '{ gsub("\n", "|"); print }' "$boards" | while read -r board; do
  # Most of fc-solve's searches pass over some moves, so one that ends with no win proves nothing.
  echo "$board" | tr '|' '\n' | fc-solve "$@" -m -snx --max-iters 1000000 | awk -v seed="$seed" '
    /^[0-9a-k][0-9a-k]/ { moves = moves $0 }
    /^This game is solveable/ { won = 1 }
    /^Total number of states checked/ { positions = $NF + 0; ran = 1 }
    END {
      if (!ran) { print "fc-solve failed on deal " seed >"/dev/stderr"; exit 1 }
      printf "%s,%s,%d,%s\n", seed, won ? "winnable" : "unproved", positions, moves
    }'
  seed=$((seed + 1))
done
