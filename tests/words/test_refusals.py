"""Every refusal has a sentence, and is raised with the facts that its sentence needs."""

import ast
from pathlib import Path
from string import Formatter

import pytest

import game
from game.rules import referee
from game.rules.refusal import Reason
from game.words.refusals import _SENTENCES, explain
from tests.rules.table import Table, archer, jackal, mule, open_ground, pip, rider, thug, vex

PACKAGE = Path(game.__file__).parent
TEXTS = {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")}
SOURCES = {name: ast.parse(text) for name, text in TEXTS.items() if "Reason." in text}
AT_THE_HELM = {"machine", "creature", "spent", "use", "gone"}
"""What `Course` adds to each of its refusals."""


def reasons_in(node):
    names = (each for each in ast.walk(node) if isinstance(each, ast.Attribute))
    return {Reason[each.attr] for each in names if getattr(each.value, "id", None) == "Reason"}


def needs(reason):
    return {name for _, name, _, _ in Formatter().parse(_SENTENCES[reason]) if name}


def raised():
    """Each reason with the facts given beside it, wherever the game names one."""
    for module, tree in SOURCES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
            maker, facts = ast.unparse(call.func), {keyword.arg for keyword in call.keywords}
            if maker in ("Refusal", "self._refusal"):
                given = facts if maker == "Refusal" else facts | AT_THE_HELM
                yield from ((reason, given) for reason in reasons_in(call.args[0]))
            elif maker == "post":
                yield from ((reason, {"creature"}) for reason in reasons_in(call))
        if module == "rules/driving/helm.py":
            yield from ((reason, AT_THE_HELM | {"resource"}) for reason in reasons_in(tree))
    halts = next(
        node for node in SOURCES["rules/driving/course.py"].body if ast.unparse(node).startswith("_HALTS")
    )
    yield from ((reason, {"machine"}) for reason in reasons_in(halts))
    faults = next(
        node for node in SOURCES["rules/combat/stations.py"].body if getattr(node, "name", "") == "_fault"
    )
    yield from ((reason, {"weapon", "round"}) for reason in reasons_in(faults))


def test_every_reason_has_a_sentence_and_is_raised_somewhere():
    assert set(_SENTENCES) == set(Reason) == {reason for reason, _ in raised()}


def test_every_refusal_is_raised_with_the_facts_that_its_sentence_needs():
    assert not [(reason, needs(reason) - given) for reason, given in raised() if needs(reason) - given]


@pytest.mark.parametrize(
    ("table", "move", "sentence"),
    [
        (Table(jackal(), vex(), thug()), "drive 80", "Thug is in the way. The drive can go 55 ft."),
        (
            Table(jackal(), vex(), board=open_ground(("o", 4, 10, 1, 1))),
            "drive 5",
            "A low obstacle is in the way.",
        ),
        (
            Table(jackal(), vex()).play("segment bonus"),
            "turn left 45",
            "A careful turn costs the action and bonus action, and the bonus action is spent.",
        ),
        (
            Table(jackal(), vex()).play("segment; segment action"),
            "turn left 45",
            "A turn at Fast costs the action, which is already spent on segment 2.",
        ),
        (Table(jackal(), vex()).play("segment bonus"), "segment bonus", "The bonus action is already spent."),
        (Table(archer()).play("dodge"), "dash", "The action is already spent on Dodge."),
        (
            Table(jackal(facing="SE"), vex(), diagonals="5-10-5"),
            "drive 10",
            "10 ft is not a whole number of steps: try 5 ft or 15 ft.",
        ),
        (
            Table(archer(), mule("armor-plating", design="ruiner"), rider("Cal", "Mule")),
            "attack Cal",
            "Cal has total cover from its place on Mule.",
        ),
        (Table(jackal(), pip(), vex()), "take helm", "Vex is at the Helm."),
    ],
)
def test_a_refusal_says_why_in_the_rulebooks_terms(table, move, sentence):
    assert explain(referee.refusal(table.state, table.command(move))) == sentence
