"""The most memory that has been in use, in megabytes."""

import sys
from math import nan


def peak(of_a_child: bool = False) -> float:
    """Of this process, or of the largest of its children that have ended. It is not measured on Windows."""
    if sys.platform == "win32":
        return nan
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN if of_a_child else resource.RUSAGE_SELF)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
