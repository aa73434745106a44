def _microsoft(seed: int) -> tuple[str, _t.Callable[[int], int]]:
    """Microsoft's generator, as FreeCell Pro extends it past 2^31."""
    state = seed

    def below(n: int) -> int:
        nonlocal state
        state = (state * 214013 + 2531011) % 2**32
        high = state >> 16
        if seed < 2**31:
            return (high & 0x7FFF) % n
        return (high | 0x8000 if seed < 2**32 else high + 1) % n

    return DECK, below
