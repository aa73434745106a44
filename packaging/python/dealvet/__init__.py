"""dealvet's engine: deals, verdicts, hints and legal moves. A bad request raises `Error`."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.metadata import version
from typing import TYPE_CHECKING, Literal, overload

from ._check import check_rules
from ._library import Error, call
from ._types import Board, FairHint, Hint, Move, Moves, Next, Played, Request, Solved, Stuck, Tier

if TYPE_CHECKING:
    from typing_extensions import Unpack

__version__ = version("dealvet")
__all__ = ["Board", "Error", "FairHint", "Hint", "Move", "Request", "Solved", "Tier"]
__all__ += ["check_rules", "deal", "hint", "moves", "next", "play", "solve", "stuck"]


def deal(**request: Unpack[Request]) -> Board:
    """The cards of a seed."""
    reply: Board = call("deal", request)
    return reply


def solve(**request: Unpack[Request]) -> Solved:
    """The verdict, and any win in standard notation."""
    reply: Solved = call("solve", request)
    return reply


@overload
def hint(*, peek: Literal[True] | None = None, **request: Unpack[Request]) -> Hint: ...
@overload
def hint(*, peek: Literal[False], **request: Unpack[Request]) -> FairHint: ...
@overload
def hint(*, peek: bool, **request: Unpack[Request]) -> Hint | FairHint: ...
def hint(*, peek: bool | None = None, **request: Unpack[Request]) -> Hint | FairHint:
    """The next move of a win. With `peek=False`, a move chosen from what the player can see."""
    reply: Hint | FairHint = call("hint", {**request, "peek": peek})
    return reply


def stuck(**request: Unpack[Request]) -> Stuck:
    """Whether no line of play can turn up a card, or get another one home."""
    reply: Stuck = call("stuck", request)
    return reply


def next(*, tier: Tier | None = None, **request: Unpack[Request]) -> Next:
    """The first seed that the solver wins, from the given one on. It may be of one tier."""
    reply: Next = call("next", {**request, "tier": tier})
    return reply


def moves(**request: Unpack[Request]) -> Moves:
    """Every legal move."""
    reply: Moves = call("moves", request)
    return reply


def play(*, move: Mapping[str, object] | str, **request: Unpack[Request]) -> Played:
    """The board after a move, and the game's own. The move may be text, as "7H+6C"."""
    reply: Played = call("play", {**request, "move": move})
    return reply
