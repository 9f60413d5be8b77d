"""The dialogs that put an effect on a unit or take one off, give temporary hit points, and give a rest."""

from functools import partial

from game import limits
from game.client.context import Context
from game.client.game_master.calls import EDGES
from game.client.game_master.ruling import RulingContext, RulingForm
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.form import CELLS, Rows, whole_number
from game.client.pages.parts import glyph
from game.client.ui.widgets import button
from game.files.content.powers import named_effect
from game.files.errors import FileError
from game.files.schema.fields import read_name
from game.match.match import Choice
from game.rules.commands import GmEffect, GmEndEffect, GmRest, GmTemp
from game.rules.game_master.effects import effect_of
from game.rules.powers.effects import takes_hold
from game.rules.powers.vocabulary import TESTS, Rest
from game.rules.rolls.dice import Edge, Favour, Roll
from game.rules.units.unit import Creature, Unit
from game.words.powers import active_summary, effect_summary
from game.words.text import sentence

_NAME_WIDTH = 400
_RESTS = {
    Rest.SHORT: "Pact slots and short-rest uses come back. Hit dice are left to the table.",
    Rest.LONG: "Every slot and use comes back, with the hit points of anyone who has at least 1.",
}


class EffectForm(RulingForm):
    """A power's name brings that power's effect, and the other rows add to it."""

    verb, has_card = "Put it on", False

    def __init__(self, app: Context, context: RulingContext, unit: Unit) -> None:
        super().__init__(app, context)
        self.title, self.unit, self._book = f"An effect on {unit.name}", unit, app.catalogue.powers
        self.name = self.rounds = self.ac = ""
        self._edges: dict[Roll, Edge | None] = dict.fromkeys(TESTS)
        self._bonuses = dict.fromkeys(TESTS, "")
        # With room kept for two lines of summary, no button moves as the name is typed.
        self._height = 330 if isinstance(unit, Creature) else 360

    def fill_in(self, rows: Rows) -> None:
        rect = rows.x + _NAME_WIDTH + 8, rows.y, CELLS - _NAME_WIDTH - 8, 34
        button(rows.canvas, "book", rect, "From a power", self._offer_book, icon="log", size=14)
        rows.entry(
            "Name", "name", width=_NAME_WIDTH, focus=True, hint="A power's, such as Bless, or any other"
        )
        lasts = "Left empty, it lasts as the power says, or until you take it off."
        rows.entry("Rounds", "rounds", lasts, digits=True, longest=5)
        rows.entry("AC", "ac", "Such as 2 or -1", longest=4)
        for roll in TESTS:
            self._draw_gift(rows, roll)
        if not isinstance(self.unit, Creature):
            rows.note("Its attacks are its stations' shots, and its checks include those made at its helm.")
        rows.note(self._summary())

    def choice(self) -> tuple[GmEffect]:
        if not self.name.strip():
            raise FileError("give it a name")
        rounds = whole_number(self.rounds, "the rounds", limits.NUMBER) if self.rounds else None
        if rounds == 0:
            raise FileError("it must last at least 1 round")
        gifts = (
            Favour(roll, self._edges[roll], whole_number(self._bonuses[roll] or "0", f"the bonus on {roll}s"))
            for roll in TESTS
        )
        favours = tuple(each for each in gifts if each.edge or each.bonus)
        effect, ac = named_effect(read_name(self.name), self._book), whole_number(self.ac or "0", "the AC")
        return (GmEffect(self.unit.name, effect, rounds, ac, favours),)

    def _draw_gift(self, rows: Rows, roll: Roll) -> None:
        rows.label(f"{roll.title()}s")
        *cells, last = rows.cells(len(EDGES) + 1)
        for (edge, label), rect in zip(EDGES, cells, strict=True):
            choose, on = partial(self._edges.__setitem__, roll, edge), edge is self._edges[roll]
            button(rows.canvas, f"{roll}:{label}", rect, label, choose, on=on, size=14)
        text, change = self._bonuses[roll], partial(self._bonuses.__setitem__, roll)
        self.shell.fields.entry(rows.canvas, f"{roll}:bonus", last, text, change, longest=4, hint="Bonus")

    def _summary(self) -> str:
        try:
            effect = effect_of(self.choice()[0])
        except FileError:
            return ""
        return f"{effect.name}: {effect_summary(effect) or 'a reminder, which changes no roll'}."

    def _offer_book(self) -> None:
        options = []
        for id in sorted(self._book):
            effect = effect_of(GmEffect(self.unit.name, named_effect(id, self._book)))
            if summary := effect_summary(effect):
                holds = takes_hold(self.unit, effect)
                note = sentence(summary) if holds else f"It does nothing to {self.unit.name}."
                choose = partial(self._name_after, id) if holds else None
                options.append(ChooserRow(id, glyph("diamond"), effect.name, note, choose))
        self.shell.open(Chooser(self.shell, "A power's effect", {"Powers": options}))

    def _name_after(self, id: str) -> None:
        self.name = self._book[id]["name"]


def lifting(app: Context, context: RulingContext, unit: Unit) -> Chooser:
    """The dialog that takes one of a unit's effects off."""
    options = [
        ChooserRow(
            id,
            glyph("diamond"),
            active.effect.name,
            active_summary(context.state, active),
            context.doing(GmEndEffect(unit.name, id)),
        )
        for id, active in {each.effect.id: each for each in unit.effects}.items()
    ]
    return Chooser(app, f"Take an effect off {unit.name}", {"Effects": options})


class TempForm(RulingForm):
    has_card = False

    def __init__(self, app: Context, context: RulingContext, creature: Creature) -> None:
        super().__init__(app, context)
        self.title, self._name = f"Temporary hit points for {creature.name}", creature.name
        self.amount = str(creature.temp_hp)

    def fill_in(self, rows: Rows) -> None:
        note = "In place of any that it has, so 0 takes them away."
        rows.entry("Amount", "amount", note, digits=True, longest=6, focus=True)

    def choice(self) -> Choice:
        return (GmTemp(self._name, whole_number(self.amount, "the amount", limits.NUMBER)),)


class RestForm(RulingForm):
    title, verb, has_card = "A rest", "Rest", False

    def __init__(self, app: Context, context: RulingContext, creature: str | None) -> None:
        super().__init__(app, context)
        self.rest, self.who, self._clicked = Rest.SHORT, creature, creature

    def fill_in(self, rows: Rows) -> None:
        rows.choices("Length", "rest", [(each, each.title()) for each in Rest])
        alone = [(self._clicked, f"Only {self._clicked}")] if self._clicked else []
        rows.choices("For", "who", [*alone, (None, "Everyone, on every side")])
        rows.note(_RESTS[self.rest])

    def choice(self) -> Choice:
        return (GmRest(self.rest, self.who),)
