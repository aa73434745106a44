def _fresh_deck() -> list:
    return [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]


def deal(seed: "int | str") -> dict:
    """Deals a seed, as "columns" and "cells". Each column has its buried card first."""
    if not str(seed).isdigit() or not FIRST_SEED <= int(seed) <= LAST_SEED:
        raise ValueError(f"a seed is a whole number from {FIRST_SEED} to {LAST_SEED}: {seed}")
    deck, below = SHUFFLER(int(seed))
    for i in range(51, 0, -1):
        j = below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]

    # PLACES has the column of each card off the deck, or -1 for a cell.
    def dealt_to(wanted: int) -> list:
        return [card for card, place in zip(reversed(deck), PLACES) if place == wanted]

    return {"columns": [dealt_to(column) for column in range(COLUMNS)], "cells": dealt_to(-1)}
