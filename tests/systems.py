"""What tests must do differently from one system to the next."""

from contextlib import suppress
from pathlib import Path

import pytest


def home_at(folder):
    """The environment variables that keep another process out of the user's own folder."""
    return dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(folder))


def symlink(target, link):
    """It skips the test where there are none: on Windows outside Developer Mode, and under Wine."""
    with suppress(OSError):
        Path(link).symlink_to(target)
    if not Path(link).is_symlink():
        pytest.skip("it needs symbolic links")
