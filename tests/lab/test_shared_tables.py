import numpy as np
import pytest

from game import lab
from game.bot import prepare
from game.bot.caches import forget
from game.bot.racing_line import racing_line
from game.bot.tables import sharing, solver
from game.lab.table_folder import TableFolder
from game.lab.trial import Cancelled


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sharing, "LARGE", 0)
    monkeypatch.setattr(sharing, "_store", TableFolder(tmp_path, bool))
    forget()
    yield tmp_path
    forget()


def runners_line(state):
    return racing_line(state, next(each for each in state.machines.values() if state.zone_of(each))).table


def test_a_second_process_solves_nothing_and_gets_the_same_lines(folder, monkeypatch):
    state = lab.open_trial("dead-mans-bend").start
    prepare(state)
    first, made = runners_line(state), set(folder.iterdir())
    forget()
    monkeypatch.setattr(solver._Program, "sweep", None)
    prepare(state)
    assert made and set(folder.iterdir()) == made
    assert np.array_equal(runners_line(state), first)


def test_a_line_under_another_rule_is_not_taken_for_it(folder):
    usual = lab.open_trial("dead-mans-bend")
    other = lab.with_rule(usual, "diagonals", "5-10-5")
    assert not np.array_equal(runners_line(usual.start), runners_line(other.start))


def test_waiting_for_a_table_can_be_called_off(tmp_path):
    with pytest.raises(Cancelled):
        TableFolder(tmp_path, lambda: True).fetch("never-made")
