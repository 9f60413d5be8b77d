"""Every tag, key and word that a save or a party can hold. No class's name is part of it.

`python -m tests.files.layout` records additions. Anything else needs a new version first.
"""

import json
import sys
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

from game.files import formats
from game.files.saving import tags
from game.files.saving.parties import PartyRecord
from game.rules.state import State

OPTIONAL = "(may be left out)"
VERSIONS = f"save-{formats.SAVE.version}-party-{formats.PARTY.version}"
RECORD = Path(__file__).parent / "layouts" / f"{VERSIONS}.json"


def layout(roots=None):
    """By `table.key`, all that the key may hold. A table goes by the tag or key under which it is stored."""
    found = {}
    for name, kind in (roots or {"start": State, "party": PartyRecord} | tags.COMMANDS | tags.EVENTS).items():
        found[name] = _held(kind, name, found)
    return {key: sorted(held) for key, held in sorted(found.items())}


def _held(kind, key, found):
    if is_dataclass(kind):
        hints = get_type_hints(kind)
        for field in fields(kind):
            held = _held(hints[field.name], field.name, found)
            if field.default is not MISSING or field.default_factory is not MISSING:
                held.add(OPTIONAL)
            found.setdefault(f"{key}.{field.name}", set()).update(held)
        return {"(table)"}
    if isinstance(kind, type) and issubclass(kind, Enum):
        # A number's meaning is in its name, so two that change places are a change.
        return {f"{each.value}={each.name}" if isinstance(each, int) else each.value for each in kind}
    parts = get_type_hints(kind).values() if hasattr(kind, "_fields") else get_args(kind)
    held = set().union(*(_held(part, key, found) for part in parts if part is not Ellipsis))
    if get_origin(kind) is dict:
        return held | {"(by name)"}
    if get_origin(kind) in (tuple, frozenset) or hasattr(kind, "_fields"):
        return held | {"(list)"}
    return held or {f"({kind.__name__})"}


def breaks(old, new):
    """What a file that was written to the old layout could not be read for, in the new."""
    tables = {key.partition(".")[0] for key in old}
    lost = [f"{key} is gone" for key in old if key not in new]
    lost += [
        f"{key} has lost {each}" for key in old if key in new for each in old[key] if each not in new[key]
    ]
    wanted = [key for key in new if key not in old and OPTIONAL not in new[key]]
    return lost + [f"{key} is new and has no default" for key in wanted if key.partition(".")[0] in tables]


def recorded():
    return json.loads(RECORD.read_text("utf-8")) if RECORD.exists() else {}


if __name__ == "__main__":
    if broken := breaks(recorded(), layout()):
        sys.exit("\n".join([*broken, "These need a migration, and so a new version."]))
    lines = (f" {json.dumps(key)}: {json.dumps(held)}" for key, held in layout().items())
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
