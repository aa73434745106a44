def _shuffled(seed: int | str) -> list[str]:
    """The cards of a seed, in the order that they are dealt."""
    fresh, below = SHUFFLER(_whole_seed(seed))
    deck = fresh.split()
    for i in range(len(deck) - 1, 0, -1):
        j = below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]

    return [card for card in reversed(deck) if card not in AT_HOME]


def deal(seed: int | str) -> dict[str, _t.Any]:
    """Deals a seed. Each column has its buried card first, and any stock its next card first."""
    dealt = _shuffled(seed)
    # Each number in LAYOUT says which of the dealt cards lies there.
    return dict(_json.loads(LAYOUT, parse_int=lambda number: dealt[int(number)]))
