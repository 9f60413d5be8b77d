"""What saves and parties are stored under changes only with a migration."""

from dataclasses import make_dataclass
from enum import IntEnum, StrEnum
from typing import get_args

import pytest

from game.files.saving import tags
from game.files.saving.saves import write_save
from game.rules import commands, events
from tests.files.layout import breaks, layout, recorded
from tests.rules.table import Table, jackal, vex


def test_nothing_that_files_hold_has_changed_without_a_migration():
    """If this fails, see "Changing a file format" in docs/architecture.md."""
    assert breaks(recorded(), layout()) == []


def test_all_that_files_can_hold_is_on_record():
    """If only this fails, run `python -m tests.files.layout`."""
    assert layout() == recorded()


def test_every_command_and_event_has_a_tag_of_its_own():
    happenings = {
        kind for kind in vars(events).values() if isinstance(kind, type) and events.Event in kind.__bases__
    }
    assert sorted(tags.COMMANDS.values(), key=id) == sorted(get_args(commands.Command), key=id)
    assert sorted(tags.EVENTS.values(), key=id) == sorted(happenings, key=id)


def test_a_renamed_class_is_saved_as_before(tmp_path):
    game = Table(jackal(), vex()).play("drive 30").game
    write_save(game, tmp_path / "before.json")
    names = commands.Drive.__name__, events.Drove.__name__
    commands.Drive.__name__, events.Drove.__name__ = "Motor", "Motored"
    try:
        write_save(game, tmp_path / "after.json")
    finally:
        commands.Drive.__name__, events.Drove.__name__ = names
    assert (tmp_path / "after.json").read_bytes() == (tmp_path / "before.json").read_bytes()


WAY, PACE = StrEnum("Way", ["left", "right"]), IntEnum("Pace", ["slow", "fast"])
OLD = [("feet", int), ("way", WAY), ("pace", PACE)]


@pytest.mark.parametrize(
    ("tag", "keys", "broken"),
    [
        ("Go", [*OLD, ("pay", str | None, None)], []),
        ("Go", [*OLD, ("pay", str)], ["Go.pay is new and has no default"]),
        ("Go", [*OLD[1:], ("yards", int, 0)], ["Go.feet is gone"]),
        ("Go", [*OLD[1:], ("feet", str)], ["Go.feet has lost (int)"]),
        ("Go", [*OLD[::2], ("way", StrEnum("Way", ["port", "right"]))], ["Go.way has lost left"]),
        ("Go", [*OLD[:2], ("pace", IntEnum("Pace", ["slow", "brisk", "fast"]))], ["Go.pace has lost 2=fast"]),
        ("Run", OLD, ["Go is gone", "Go.feet is gone", "Go.pace is gone", "Go.way is gone"]),
    ],
)
def test_each_kind_of_change_is_told_from_an_addition(tag, keys, broken):
    old, new = layout({"Go": make_dataclass("Old", OLD)}), layout({tag: make_dataclass("New", keys)})
    assert breaks(old, new) == broken
