"""The dialogs for damage and healing that no power covers, to a unit or an area."""

from dataclasses import dataclass, replace

from game import limits
from game.client.context import Context
from game.client.game_master.pointing import HarmOrHealing, TemplateMode
from game.client.game_master.ruling import RulingContext, RulingForm
from game.client.pages.form import Rows, whole_number
from game.files.errors import FileError
from game.files.schema.fields import read_dice
from game.match.match import Choice
from game.rules import referee
from game.rules.commands import GmDamage, GmHeal, SaveCall
from game.rules.game import Move
from game.rules.space.grid import SQUARE_FEET, Box, Square
from game.rules.space.templates import Template
from game.rules.units.stats import Ability, Area, DamageType, Shape
from game.rules.units.unit import Creature, Unit
from game.words import terms
from game.words.card import Card
from game.words.log import entries

_SIZES = {
    Shape.SPHERE: "ft of radius",
    Shape.CUBE: "ft a side",
    Shape.CONE: "ft long",
    Shape.LINE: "ft long and 5 ft wide",
}
_KINDS = (("all", "Everything"), ("creatures", "Only creatures"), ("machines", "Only machines"))
_HOW_FARED = ((True, "Half damage"), (False, "No damage"))


@dataclass(slots=True)
class Recipe:
    """What was last typed, since the same trap or potion tends to come again."""

    amount: str
    who: str
    kind: DamageType = DamageType.BLUDGEONING
    ability: Ability | None = None
    dc: str = "15"
    halves: bool = True
    shape: Shape = Shape.SPHERE
    feet: str = "20"
    side: str = ""
    is_actors: bool = True
    """Whether a cone or a line starts at whoever is acting, and not at what was right-clicked."""


class _HitPointForm(RulingForm):
    def __init__(
        self, app: Context, context: RulingContext, recipe: Recipe, heals: bool, target: str
    ) -> None:
        super().__init__(app, context)
        self.title, self.heals = f"{'Heal' if heals else 'Damage'} {target}", heals
        self.values = self.recipe = recipe

    def fill_in(self, rows: Rows) -> None:
        such = "a potion" if self.heals else "a trap or a fall"
        rows.note(f"For what no power covers, such as {such}. It spends no action and no slot.")
        hint = "A number, or dice such as 2d4+2 or 1d8+2d6"
        rows.entry("Amount", "amount", hint, width=200, longest=limits.NAME_LENGTH, focus=True)
        if not self.heals:
            rows.choices("Type", "kind", [(kind, terms.label(kind)) for kind in DamageType], 5)
            rows.choices("Save", "ability", [(None, "None"), *((each, each.upper()) for each in Ability)])
        if not self.heals and self.recipe.ability:
            rows.entry("DC", "dc", digits=True, longest=2)
            rows.choices("On a save", "halves", _HOW_FARED)

    def _ruling(self, target: str | Template) -> HarmOrHealing:
        recipe, ability = self.recipe, self.recipe.ability
        if not recipe.amount.strip():
            raise FileError("type an amount")
        if self.heals:
            return GmHeal(target, read_dice(recipe.amount))
        save = SaveCall(ability, whole_number(recipe.dc, "the DC"), recipe.halves) if ability else None
        return GmDamage(target, read_dice(recipe.amount), recipe.kind, save)


class AmountForm(_HitPointForm):
    def __init__(self, app: Context, context: RulingContext, recipe: Recipe, heals: bool, unit: Unit) -> None:
        super().__init__(app, context, recipe, heals, unit.name)
        self.unit, self.verb = unit, "Heal" if heals else "Deal damage"
        # With room kept for a save's rows, no button moves when one is chosen.
        self._height = 0 if heals else 336

    def choice(self) -> Choice:
        return (self._ruling(self.unit.name),)

    def card(self, choice: Choice) -> Card | None:
        """Where nothing is left to chance, it says what will happen."""
        state, card = self.context.state, self.context.card(choice)
        if card.sections or card.refusal:
            return card
        told = entries(state, Move(choice[0], next(referee.rehearse(state, choice)).events, 0))[0]
        return card if told.has_rolls else replace(card, notes=list(told.lines))


class AreaForm(_HitPointForm):
    """The game master then places the area. Healing starts out for one side alone."""

    verb, has_card = "Place it", False

    def __init__(
        self,
        app: Context,
        context: RulingContext,
        recipe: Recipe,
        heals: bool,
        clicked: Unit | Square,
    ) -> None:
        super().__init__(app, context, recipe, heals, "an area")
        self._clicked = clicked
        sides = context.state.side_names[:7]
        self._sides = [("", "Any side"), *((side, side) for side in sides)]
        friend = context.state.actor if isinstance(clicked, tuple) else clicked
        side = friend.side if heals and friend else recipe.side
        recipe.side = side if side and side in sides else ""

    def fill_in(self, rows: Rows) -> None:
        super().fill_in(rows)
        shape, actor, clicked = self.recipe.shape, self.context.state.actor, self._clicked
        rows.choices("Shape", "shape", [(form, form.title()) for form in Shape])
        rows.entry("Size", "feet", _SIZES[shape], digits=True, longest=3)
        if shape.is_aimed and actor and actor is not clicked:
            other = "Where you right-clicked" if isinstance(clicked, tuple) else clicked.name
            rows.choices("From", "is_actors", ((True, actor.name), (False, other)))
        rows.choices("Touches", "who", _KINDS)
        if self._sides[1:]:
            rows.choices("On", "side", self._sides, min(4, len(self._sides)))

    def choice(self) -> Choice:
        feet = whole_number(self.recipe.feet, "the size", limits.AREA_FEET)
        if not feet or feet % SQUARE_FEET:
            raise FileError(f"the size must be a multiple of {SQUARE_FEET} ft")
        return (self._ruling(Template(Area(self.recipe.shape, feet), self._source()[:2])),)

    def card(self, choice: Choice) -> Card | None:
        return None

    def submit(self, choice: Choice) -> None:
        assert isinstance(choice[0], HarmOrHealing)
        self.context.point_with(TemplateMode(self.context, choice[0], self._source(), self._touches))

    def _source(self) -> Box:
        state = self.context.state
        source = state.actor if self.recipe.is_actors and state.actor else self._clicked
        return Box(*source, 0, 0) if isinstance(source, tuple) else state.box(source)

    def _touches(self, unit: Unit) -> bool:
        kind = "creatures" if isinstance(unit, Creature) else "machines"
        return self.recipe.who in ("all", kind) and self.recipe.side in ("", unit.side)
