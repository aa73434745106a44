_BLOCKED = frozenset(blocked)


def is_winnable(seed: int | str) -> bool:
    """Whether a seed was proved winnable. None outside the ranges was."""
    whole = _whole_seed(seed)
    return whole not in _BLOCKED and any(first <= whole <= last for first, last in ranges)
