"""The dialog for damage and healing, to a unit or an area."""

from collections.abc import Callable
from dataclasses import dataclass

from game.client.app import App
from game.client.battle.modes.mode import Mode
from game.client.battle.view import Intent, View
from game.client.table.form import Form, Rows, whole_number
from game.client.table.pointing import Spell, TemplateMode
from game.files.errors import FileError
from game.files.rulings import read_dice
from game.rules import areas
from game.rules.commands import GmDamage, GmHeal, SaveCall
from game.rules.grid import SQUARE_FEET, Square
from game.rules.stats import Ability, DamageType
from game.rules.units import Creature, Unit
from game.words import terms
from game.words.odds import Card

_SIZES = {
    areas.Form.SPHERE: "ft of radius",
    areas.Form.CUBE: "ft a side",
    areas.Form.CONE: "ft long, from where you right-clicked",
    areas.Form.LINE: "ft long and 5 ft wide, from where you right-clicked",
}
_KINDS = (("all", "Everything"), ("creatures", "Only creatures"), ("machines", "Only machines"))
_HOW_FARED = ((True, "Half damage"), (False, "No damage"))


@dataclass(slots=True)
class Recipe:
    """What was last typed, since a caster tends to cast the same again."""

    amount: str
    who: str
    kind: DamageType = DamageType.BLUDGEONING
    ability: Ability | None = None
    dc: str = "15"
    halves: bool = True
    shape: areas.Form = areas.Form.SPHERE
    feet: str = "20"
    side: str = ""


class SpellForm(Form):
    def __init__(
        self,
        app: App,
        view: View,
        recipe: Recipe,
        heals: bool,
        unit: Unit | None,
        corner: Square,
        point: Callable[[Mode], None],
    ) -> None:
        """With no unit, it is for an area, which `point` then has the game master place."""
        super().__init__(app, view)
        self.heals, self.unit, self._corner, self._point = heals, unit, corner, point
        self.title = f"{'Heal' if heals else 'Damage'} {unit.name if unit else 'an area'}"
        self.verb = "Place it" if unit is None else "Heal" if heals else "Deal damage"
        self.has_card = unit is not None
        self.values = self.recipe = recipe

    def fill_in(self, rows: Rows) -> None:
        recipe = self.recipe
        rows.entry("Amount", "amount", "A number, or dice such as 8d6 or 2d4+2", longest=16, focus=True)
        if not self.heals:
            rows.choices("Type", "kind", [(kind, terms.label(kind)) for kind in DamageType], 5)
            rows.choices("Save", "ability", [(None, "None"), *((each, each.upper()) for each in Ability)])
        if not self.heals and recipe.ability:
            rows.entry("DC", "dc", digits=True, longest=2)
            rows.choices("On a save", "halves", _HOW_FARED)
        if self.unit is None:
            rows.choices("Shape", "shape", [(form, form.title()) for form in areas.Form])
            rows.entry("Size", "feet", _SIZES[recipe.shape], digits=True, longest=3)
            rows.choices("Touches", "who", _KINDS)
            if sides := self.view.state.side_names:
                options = [("", "Any side"), *((side, side) for side in sides[:7])]
                rows.choices("On", "side", options, min(4, len(options)))

    def intent(self) -> Intent:
        return (self._spell(),)

    def card(self, intent: Intent) -> Card | None:
        return super().card(intent) if self.unit else None

    def submit(self, intent: Intent) -> None:
        spell = self._spell()
        if self.unit:
            self.view.act(intent)
        else:
            self._point(TemplateMode(self.view, spell, self._touches))

    def _spell(self) -> Spell:
        recipe = self.recipe
        if not recipe.amount.strip():
            raise FileError("type an amount")
        amount, target = read_dice(recipe.amount), self.unit.name if self.unit else self._template()
        if self.heals:
            return GmHeal(target, amount)
        ability = recipe.ability
        save = SaveCall(ability, whole_number(recipe.dc, "the DC"), recipe.halves) if ability else None
        return GmDamage(target, amount, recipe.kind, save)

    def _template(self) -> areas.Template:
        feet = whole_number(self.recipe.feet, "the size", areas.LARGEST)
        if not feet or feet % SQUARE_FEET:
            raise FileError(f"the size must be a multiple of {SQUARE_FEET} ft")
        return areas.Template(self.recipe.shape, feet, self._corner)

    def _touches(self, unit: Unit) -> bool:
        kind = "creatures" if isinstance(unit, Creature) else "machines"
        return self.recipe.who in ("all", kind) and self.recipe.side in ("", unit.side)
