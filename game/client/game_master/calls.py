"""The dialogs that call for a save or a check, and that favour a roll before it is made."""

from enum import StrEnum

from game.client.context import Context
from game.client.game_master.ruling import RulingContext, RulingForm
from game.client.pages.form import Rows, whole_number
from game.match.match import Choice
from game.rules.commands import GmCheck, GmFavour, GmHandling
from game.rules.game_master.overrides import rolls_made_by
from game.rules.rolls.dice import Edge, Favour, Roll
from game.rules.units.designs import Kind
from game.rules.units.stats import Ability, Skill
from game.rules.units.unit import Creature, Machine, Unit
from game.words import rulings, terms
from game.words.text import sentence

EDGES = ((Edge.ADVANTAGE, "Advantage"), (None, "Neither"), (Edge.DISADVANTAGE, "Disadvantage"))


class _Test(StrEnum):
    SAVE = "Saving throw"
    ABILITY = "Ability check"
    HANDLING = "Handling check"
    SKILL = "Skill check"


class CheckForm(RulingForm):
    verb = "Call for it"

    def __init__(self, app: Context, context: RulingContext, unit: Unit) -> None:
        super().__init__(app, context)
        self.title, self.unit = f"A roll from {unit.name}", unit
        self.test, self.ability, self.dc = _Test.SAVE, Ability.DEX, "15"
        self.skill = Skill.ATHLETICS

    def fill_in(self, rows: Rows) -> None:
        unit = self.unit
        is_vehicle = isinstance(unit, Machine) and unit.design.kind is Kind.VEHICLE
        tests = [_Test.SAVE, _Test.ABILITY, *([_Test.HANDLING] if is_vehicle else [])]
        tests += [_Test.SKILL] if isinstance(unit, Creature) else []
        rows.choices("Roll", "test", [(test, test) for test in tests])
        if self.test is _Test.SKILL:
            rows.choices("Skill", "skill", [(each, terms.label(each)) for each in Skill], 4)
        elif self.test is not _Test.HANDLING:
            rows.choices("Ability", "ability", [(each, each.upper()) for each in Ability])
        rows.entry("DC", "dc", digits=True, longest=2, focus=True)

    def choice(self) -> Choice:
        name, dc = self.unit.name, whole_number(self.dc, "the DC")
        if self.test is _Test.HANDLING:
            return (GmHandling(name, dc),)
        if self.test is _Test.SKILL:
            return (GmCheck(name, self.skill.ability, dc, skill=self.skill),)
        return (GmCheck(name, self.ability, dc, self.test is _Test.SAVE),)


class FavourForm(RulingForm):
    """A rig's includes its helmsman's control check."""

    has_card = False

    def __init__(self, app: Context, context: RulingContext, unit: Unit) -> None:
        super().__init__(app, context)
        self.title = f"The next roll of {unit.name}"
        helmsman = context.state.helmsman(unit) if isinstance(unit, Machine) and unit.is_rig else None
        self._makers: dict[Roll, Unit] = {Roll.CONTROL: helmsman} if helmsman else {}
        self._makers |= dict.fromkeys(rolls_made_by(unit), unit)
        usual = Roll.CONTROL if isinstance(unit, Creature) and unit.is_at_helm else next(iter(self._makers))
        given = [each for roll, maker in self._makers.items() for each in maker.favours if each.roll is roll]
        held = given[-1] if given else Favour(usual)
        self.roll, self.bonus = held.roll, f"{held.bonus:+}" if held.bonus else ""
        self._edge, self._is_edge_chosen = held.edge, bool(given)

    @property
    def edge(self) -> Edge | None:
        """Until one is chosen it is advantage, but a bonus that is typed comes alone."""
        return self._edge if self._is_edge_chosen or self.bonus else Edge.ADVANTAGE

    @edge.setter
    def edge(self, edge: Edge | None) -> None:
        self._edge, self._is_edge_chosen = edge, True

    def fill_in(self, rows: Rows) -> None:
        rolls = [(roll, sentence(rulings.ROLLS[roll])) for roll in self._makers]
        rows.choices("Roll", "roll", rolls, 3)
        rows.choices("With", "edge", EDGES)
        rows.entry(
            "Bonus",
            "bonus",
            "Such as 2 or -1. For more than one roll, put on an effect.",
            longest=4,
            focus=True,
        )

    def choice(self) -> Choice:
        bonus = whole_number(self.bonus or "0", "the bonus")
        return (GmFavour(self._makers[self.roll].name, Favour(self.roll, self.edge, bonus)),)
