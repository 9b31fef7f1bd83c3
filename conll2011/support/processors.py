"""The number of cores that this process may use."""

import os


def count_cores() -> int:
    """Return the number of cores available to this process, which a batch job may limit."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
