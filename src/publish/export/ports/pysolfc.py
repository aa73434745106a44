def _pysolfc(seed: int) -> tuple[str, _t.Callable[[int], int]]:
    """Python's own generator, but for Microsoft's first deals."""
    from random import Random

    if seed < 32000:
        return FIRST_DECK, _microsoft(seed)[1]
    generator = Random(seed)
    return DECK, lambda n: int(generator.random() * n)
