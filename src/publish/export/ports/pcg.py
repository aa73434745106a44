def _pcg(seed: int) -> tuple[str, _t.Callable[[int], int]]:
    """PCG32 on stream 54, with its reference bounded draw."""

    def step(state: int) -> int:
        return (state * 6364136223846793005 + 109) % 2**64

    state = step(seed + 109)

    def below(n: int) -> int:
        nonlocal state
        while True:
            bits, turn = (((state >> 18) ^ state) >> 27) % 2**32, state >> 59
            output = (bits >> turn | bits << (32 - turn)) % 2**32
            state = step(state)
            if output >= 2**32 % n:
                return output % n

    return DECK, below
