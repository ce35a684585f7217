"""Timing a call in CPU seconds, and finding its peak memory."""

import gc
import statistics
import time
import tracemalloc
from collections.abc import Callable, Sequence

Call = Callable[[], object]
_BATCH = 0.1  # seconds; a quicker call is repeated until it takes this long

# A forked child starts with its parent's peak memory, so the command reports its own.
MEASURED = """
import sys
from bmeg_eval.cli import main
status = main(sys.argv[1:])
print(next(line for line in open("/proc/self/status") if line.startswith("VmHWM")).split()[1])
sys.exit(status)
"""


def cpu_time() -> float:
    """Of this process and of the children that it has waited for."""
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(call: Call, batch: float = _BATCH) -> float:
    gc.collect()
    start, calls = cpu_time(), 0
    while not calls or cpu_time() - start < batch:
        for _ in range(more := max(calls, 1)):
            call()
        calls += more
    return (cpu_time() - start) / calls


def interleaved(calls: Sequence[Call], rounds: int) -> list[float]:
    """Each call's median. They take turns, so that a busy spell slows them all."""
    turns = [[seconds(call) for call in calls] for _ in range(rounds)]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def peak_megabytes(call: Call) -> float:
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def row(*cells: object) -> None:
    print("|", " | ".join(figure(c) if isinstance(c, float) else str(c) for c in cells), "|")


def header(*names: str) -> None:
    row(*names)
    print("|" + "---|" * len(names))
