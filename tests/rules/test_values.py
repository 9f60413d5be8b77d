"""The quick frozen values behave as the standard ones do."""

import copy
import dataclasses
import pickle
from dataclasses import fields

import pytest

from game.rules.space.grid import Box
from game.rules.state import State, Turn
from game.rules.units.unit import Machine
from game.rules.values import replace
from tests.rules.table import machine


def rig():
    return machine("Jackal", "skirmisher", at=(2, 3))


def test_a_value_cannot_be_changed_however_it_was_made():
    for turn in (Turn("Vex"), replace(Turn(), creature="Vex"), dataclasses.replace(Turn(), creature="Vex")):
        assert type(turn) is Turn
        assert turn == Turn("Vex") and hash(turn) == hash(Turn("Vex"))
        with pytest.raises(dataclasses.FrozenInstanceError):
            turn.walked = 5


def test_replace_leaves_the_original_and_refuses_an_unknown_field():
    turn = Turn("Vex", walked=5)
    assert replace(turn, walked=10) == Turn("Vex", walked=10)
    assert turn.walked == 5
    with pytest.raises(TypeError):
        replace(turn, wlaked=10)
    with pytest.raises(TypeError):
        replace(rig(), box=Box(0, 0, 1, 1))


def test_a_default_factory_serves_each_value_afresh():
    one, other = (Machine("M", rig().design, (0, 0), rig().facing, 1) for _ in range(2))
    assert one.stations == {} and one.stations is not other.stations


def test_what_is_derived_follows_a_change_and_is_not_stored():
    before, pickled = rig(), pickle.dumps(rig())
    assert before.box[:2] == (2, 3)
    assert replace(before, at=(7, 8)).box[:2] == (7, 8)
    assert pickle.dumps(before) == pickled
    assert pickle.loads(pickled) == before == copy.deepcopy(before)


def test_a_copy_of_a_state_has_every_field():
    state = State(**{field.name: {field.name: None} for field in fields(State)})
    assert state.copy() == state
