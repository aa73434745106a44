"""What requests and replies hold. A card is its rank and then its suit, as in "TD"."""

from collections.abc import Mapping
from typing import Literal, TypedDict

Seed = int | str
# A built-in name, or what `dealvet game` prints.
Game = str | Mapping[str, object]
Verdict = Literal["winnable", "unwinnable", "unproved"]
Tier = Literal["easy", "medium", "hard"]

# A board has those piles that its game has. Each has its buried card first, but the stock has its
# next card first. Rows go from the top, with None where a card has gone.
Board = TypedDict(
    "Board",
    {
        "seed": Seed,
        "columns": list[list[str]],
        "rows": list[list[str | None]],
        "cells": list[str | None],
        "foundations": list[str],
        "stock": list[str],
        "waste": list[str],
        "hidden": list[int],
        "pass": int,
    },
    total=False,
)

# "from" and "with" are keywords.
_Step = TypedDict("_Step", {"from": str, "to": str, "count": int})
_Pair = TypedDict("_Pair", {"with": str}, total=False)


class Move(_Step, _Pair):
    """In Pyramid, "with" is the other card of a pair."""

    card: str


class FairMove(_Step, _Pair, total=False):
    """A turn of the stock has no card, which would show one."""

    card: str


class Request(TypedDict, total=False):
    """Give a seed or a board."""

    game: Game
    seed: Seed
    dealer: str | Mapping[str, object]
    board: Mapping[str, object]
    budget: int


class _Judged(TypedDict):
    verdict: Verdict


class Solved(_Judged, total=False):
    seed: Seed | None
    positions: int
    prove_positions: int
    length: int
    moves: str


class Hint(_Judged, total=False):
    """It has a move only if it is winnable, and that is None once it is won.

    `line` has the moves that follow, to the win. If the move turns the stock, `turns` is how many
    turns come in a row, and `then` is the move that they lead to.
    """

    move: Move | None
    line: list[Move]
    turns: int
    then: Move


class FairHint(TypedDict):
    """Its move is None if nothing is worth doing."""

    move: FairMove | None


class Stuck(TypedDict):
    stuck: bool


class Next(TypedDict):
    seed: Seed


class Moves(TypedDict):
    moves: list[Move]


class Played(TypedDict):
    board: Board


class Checked(TypedDict):
    """What `check_rules` replayed."""

    wins: int
    moves: int
