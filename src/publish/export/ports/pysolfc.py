def _pysolfc(seed: int) -> tuple[list[str], _t.Callable[[int], int]]:
    """Python's own generator, but for Microsoft's first deals."""
    from random import Random

    if seed < 32000:
        return _microsoft(seed)
    generator = Random(seed)
    deck = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"]
    return deck, lambda n: int(generator.random() * n)
