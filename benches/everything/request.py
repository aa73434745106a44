"""Prints the median seconds of a request, and of its C call alone: ENGINE REQUEST SECONDS"""

import json
import sys
from collections.abc import Callable
from statistics import median_high
from time import perf_counter

import dealvet
from dealvet._library import _call, _free


def median_seconds(work: Callable[[], object]) -> float:
    times, end = [], perf_counter() + float(sys.argv[3])
    while (start := perf_counter()) < end:
        work()
        times.append(perf_counter() - start)
    return median_high(times)


text = sys.argv[2].encode()
request = json.loads(text)
function = getattr(dealvet, request.pop("op"))
print(median_seconds(lambda: function(**request)), median_seconds(lambda: _free(_call(text))))
