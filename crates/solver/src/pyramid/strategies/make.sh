#!/bin/sh
# Fits Pyramid's built-in strategy in the current folder, with the dealvet on the PATH.
set -eu
plain='"weights": {"turns": 1, "cleared": -1}'
stages="{\"limit\": 200, $plain}, {\"limit\": 600, $plain}, {$plain}"

echo "{\"version\": 3, \"family\": \"pyramid\", \"stages\": [$stages]}" |
  dealvet tune --game pyramid --passes 3 --win all --strategy - --out - >tuned.json
