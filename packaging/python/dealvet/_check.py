"""Replays wins in a game's own code. packaging/npm/check.mjs does the same for JavaScript."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from ._library import Error, call
from ._types import Board, Checked, Game, Move

Table = TypeVar("Table", bound=Mapping[str, Any])

# A deal that is hard to win shows no more of the rules than an easy one.
BUDGET = 50_000
# Where passes have no limit, this many are taken to show that the game has none either.
MOST_PASSES = 12


def check_rules(
    *,
    game: Game,
    deal: Callable[[Any], Table],
    play: Callable[[Table, Move], Table],
    is_won: Callable[[Table], bool] | None = None,
    moves: Callable[[Table], Iterable[Mapping[str, object]]] | None = None,
    seeds: Iterable[int | str] = range(1, 1001),
    wins: int = 10,
) -> Checked:
    """Replays wins in your own game, steering them through every kind of move in its rules.

    `deal` starts a game and `play` makes a move, and each returns the table's piles. `Error` names
    the first move at which they differ from dealvet's. With `is_won` and `moves`, it is also raised
    if your game ends at another time, or allows a move that dealvet does not.
    """
    if not game:
        raise Error('check_rules needs "game": the rules that your list was made under')
    used: set[str] = set()
    checked = Checked(wins=0, moves=0)
    for seed in seeds:
        moment = "as it is dealt"
        try:
            table = deal(seed)
            win = win_with_new_moves(game, call("deal", {"game": game, "board": table}), used)
            for number, (move, board) in enumerate(win, 1):
                moment = f"at move {number}, {json.dumps(move)}"
                table = play(table, move)
                compare(game, table, board)
                if is_won and bool(is_won(table)) != (number == len(win)):
                    who = "dealvet" if number == len(win) else "your game"
                    raise Error(f"only {who} calls this a win")
                for other in moves(table) if moves else []:
                    try:
                        call("play", {"game": game, "board": board, "move": other})
                    except Error as error:
                        raise Error(f"your game then allows {json.dumps(other)}; {error}") from None
        except Exception as cause:
            raise Error(f"seed {seed}, {moment}: {cause}") from cause
        checked["moves"] += len(win)
        checked["wins"] += bool(win)
        if checked["wins"] == wins:
            break
    if not checked["wins"]:
        raise Error("none of the seeds was won, so no rule was checked")
    return checked


def win_with_new_moves(game: Game, board: Board, used: set[str]) -> list[tuple[Move, Board]]:
    """A win that goes out of its way to make each kind of move that is not yet `used`, since the
    shortest one would seldom take a card back. It is empty if none is found."""

    def hints(board: Board) -> list[Move] | None:
        hint = call("hint", {"game": game, "board": board, "budget": BUDGET})
        if hint["verdict"] != "winnable":
            return None
        return [hint["move"], *hint.get("line", [])] if hint["move"] else []

    def after(move: Move) -> Board:
        played: Board = call("play", {"game": game, "board": board, "move": move})["board"]
        return played

    win, made, tried = [], [], set(used)
    ahead, passes = hints(board), 1
    while ahead:
        for move in call("moves", {"game": game, "board": board})["moves"]:
            if (kind := kind_of(move, board, passes)) not in tried:
                tried.add(kind)
                if (rest := hints(after(move))) is not None:
                    ahead = [move, *rest]
                    break
        move, *rest = ahead
        made.append(kind_of(move, board, passes))
        passes += move["to"] == "s" and passes < MOST_PASSES
        board = after(move)
        win.append((move, board))
        ahead = rest or hints(board)
    if ahead is None:
        return []
    used.update(made)
    return win


def kind_of(move: Move, board: Board, passes: int) -> str:
    """All that a rule might ask about a move."""

    def edge(card: str) -> str:
        return card[0] if card[0] in "AK" else ""

    card, to = move["card"], move["to"]
    piles = re.sub("[a-gi]", "a", re.sub(r"\d", "1", move["from"] + to))
    if piles in ("sw", "ws", "st"):
        return f"{piles} {passes} {len(board['stock'])}"
    places = dict(zip("1234567890", board.get("columns", [])), w=board.get("waste", []))
    under = places.get(to)
    onto = f"{edge(under[-1])} {under[-1][1] == card[1]}" if under else "nothing"
    return f"{piles} {move['count']} {edge(card)} {onto}"


def compare(game: Game, table: Mapping[str, Any] | None, board: Board) -> None:
    """The engine spells the game's table as it spells its own. A game need not count its passes."""
    if table is None:
        raise Error("play returned nothing; return the table")
    piles = {**table, "pass": board.get("pass")}
    if piles["pass"] is None:
        del piles["pass"]
    theirs = call("deal", {"game": game, "board": piles})
    for pile in ["columns", "rows", "cells", "foundations", "waste", "stock", "hidden"]:
        yours, ours = (json.dumps(it.get(pile, [])) for it in (theirs, board))
        if yours != ours:
            raise Error(f'the tables differ in "{pile}"\n  your game: {yours}\n  dealvet:   {ours}')
