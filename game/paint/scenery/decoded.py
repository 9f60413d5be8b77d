"""Maps' pictures as pixels. One may take 200 MB, so it is shared, and let go once its screens have closed."""

import gc
from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

if TYPE_CHECKING:
    from PIL.Image import Image


class Levels(list["Image"]):
    """A picture at every halving. A plain list could not be held weakly."""


_in_use: WeakValueDictionary[str, Levels] = WeakValueDictionary()
_latest: list[Levels] = []
"""One screen often hands a map on to the next, so the last outlives its screen."""


def shared(key: str, decode: Callable[[str], Levels]) -> Levels:
    if (levels := _in_use.get(key)) is None:
        _latest.clear()
        levels = _in_use[key] = decode(key)
    _latest[:] = [levels]
    return levels


def let_go(keep_latest: bool) -> None:
    """Free the pictures of closed screens. Each screen is a cycle, which the collector may leave for long."""
    if not keep_latest:
        _latest.clear()
    if len(_in_use) > len(_latest):
        # A battle or a replay freezes all that there is as it opens, the last screen's remains included.
        was_frozen = gc.get_freeze_count() > 0
        gc.unfreeze()
        gc.collect()
        if was_frozen:
            gc.freeze()
