"""The engine's C library, which lies beside this file."""

import ctypes
import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

_library = ctypes.CDLL(str(next(Path(__file__).parent.glob("*dealvet_engine.*"))))
_call, _free = _library.dealvet_call, _library.dealvet_free
# As a subclass, it is not turned into bytes, and so it can still be freed.
_call.restype = type("Reply", (ctypes.c_char_p,), {})
_free.restype = None

# Most of a quick request's time goes on JSON, and these skip what `dumps` and `loads` check.
_encode = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
_decode = json.JSONDecoder().raw_decode


class Error(ValueError):
    """A request that the engine refused, with the cause."""


def call(op: str, request: Mapping[str, object]) -> Any:
    """Makes a request, without its keys that are None. Other threads run meanwhile."""
    keys = {key: value for key, value in request.items() if value is not None}
    keys["op"] = op
    pointer = _call(_encode(keys).encode())
    try:
        text = pointer.value.decode()
    finally:
        _free(pointer)
    if text.startswith('{"moves":[{'):
        # A game meets the same few moves again and again, and copying one is quicker than parsing.
        return {"moves": [_move(it).copy() for it in text[11:-3].split("},{")]}
    reply, _ = _decode(text)
    if "error" in reply:
        raise Error(reply["error"])
    return reply


@lru_cache(maxsize=4096)
def _move(keys: str) -> Any:
    return json.loads(f"{{{keys}}}")
