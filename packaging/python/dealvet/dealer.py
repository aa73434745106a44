"""Makes a plain function the dealer: --deal-with "python -m dealvet.dealer FILE [FUNCTION]".

A module's name, such as `cards.klondike`, may stand for the file.
"""

import json
import re
import sys
from importlib import import_module
from pathlib import Path


def seed_of(line: str) -> int | str:
    """A seed as an exported module gives it, since `random` shuffles 5 and "5" differently."""
    is_number = re.fullmatch("0|[1-9][0-9]*", line) and int(line) < 2**128
    return int(line) if is_number else line


def serve(file: str, name: str = "deal") -> None:
    """Writes a board for each seed on standard input."""
    # Only boards may reach dealvet, so whatever the game prints goes to standard error.
    boards, sys.stdout = sys.stdout, sys.stderr
    path = Path(file)
    if path.suffix == ".py":
        sys.path.insert(0, str(path.parent.resolve()))
    game = import_module(path.stem if path.suffix == ".py" else file)
    if not callable(deal := getattr(game, name, None)):
        sys.exit(f"error: {file} has no function called {name}; name your dealer after the file")

    # On Windows, Python would not read a pipe as UTF-8.
    for line in sys.stdin.buffer:
        seed = seed_of(line.decode().rstrip("\r\n"))
        if (board := deal(seed)) is None:
            sys.exit(f"error: {name}({seed!r}) in {file} returned nothing; return the deal's piles")
        print(json.dumps(board), file=boards, flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    serve(*sys.argv[1:])
