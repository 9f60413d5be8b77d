"""Jobs in another process."""

import os
import time
from concurrent.futures import BrokenExecutor, wait
from functools import partial

import pytest

from game.processes import Background, report, should_stop


def work_until_stopped():
    report(3, 4)
    while not should_stop():
        time.sleep(0.01)
    return "stopped"


@pytest.fixture
def background():
    with Background() as background:
        yield background
        background.gauge.stop = True


def test_results_and_errors_are_handed_on_only_when_collected_and_only_once(background):
    results, errors = [], []
    wait([background.ask(partial(int, text), results.append) for text in ("12", "twelve")])
    assert background.is_busy and not results
    assert background.collect(errors.append) and not background.collect(errors.append)
    assert (results, [type(each) for each in errors], background.is_busy) == ([12], [ValueError], False)


def test_a_job_says_how_far_it_has_got_and_can_be_stopped(background):
    job = background.submit(work_until_stopped)
    while not (background.gauge.total or job.done()):
        time.sleep(0.01)
    assert (background.gauge.done, background.gauge.total) == (3, 4)
    background.gauge.stop = True
    assert job.result() == "stopped"


def test_one_process_does_every_job_and_another_takes_over_if_it_dies(background):
    assert not background.has_started
    first = background.submit(os.getpid).result()
    assert background.submit(os.getpid).result() == first != os.getpid()
    assert isinstance(background.submit(os._exit, 1).exception(), BrokenExecutor)
    assert background.submit(os.getpid).result() != first
