_WINNABLE = frozenset(map(str, ids)) - frozenset(map(str, blocked))


def is_winnable(seed: int | str) -> bool:
    """Whether a seed was proved winnable. None that is not among the ids was."""
    return str(seed) in _WINNABLE
