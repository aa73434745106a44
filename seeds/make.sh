#!/bin/sh
# Makes the published lists in the current folder, with the dealvet on the PATH.
set -eu
vet() { dealvet vet --stats /dev/null "$@"; }

vet --want 10000 --prove --out freecell.json
vet --want 10000 --prove --game bakers --out bakers.json
vet --want 365 --grade --out freecell-graded.json
vet --want 365 --grade --game bakers --out bakers-graded.json
for draw in 1 2 3; do
  vet --want 122 --grade --game klondike --draw $draw --out klondike-draw-$draw.json
done
vet --want 122 --grade --game pyramid --passes 3 --win pyramid --out pyramid.json
vet --want 122 --grade --game tripeaks --out tripeaks.json
vet --want 122 --grade --game golf --ranks plain --out golf.json
vet --seeds 1-1m --prove --dealer microsoft --exceptions-only --out microsoft-million.json
