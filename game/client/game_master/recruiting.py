"""The dialog that adds a creature or a machine to a running game."""

from functools import partial
from itertools import count

from pygame import FRect

from game import limits
from game.client.context import Context
from game.client.game_master.numbers import side_options
from game.client.game_master.pointing import PlaceMode
from game.client.game_master.ruling import RulingContext, RulingForm
from game.client.pages import parts
from game.client.pages.form import CELLS, LABEL, Rows, whole_number
from game.client.ui.canvas import Canvas
from game.client.ui.widgets import scrolled
from game.files.content import garage
from game.files.content.catalogue import Build
from game.files.content.ready_creatures import ReadyCreature
from game.files.errors import FileError
from game.files.schema.fields import read_name
from game.match.match import Choice
from game.palette import MUTED
from game.rules import referee
from game.rules.commands import GmAdd
from game.rules.game_master import placements
from game.rules.refusal import Reason
from game.rules.space.grid import Square
from game.rules.units.crew import can_ride
from game.rules.units.designs import HELM, Design
from game.rules.units.stat_block import StatBlock
from game.rules.units.unit import Machine
from game.words import downtime, terms
from game.words.card import Card

_LIST, _ENTRY = 236, 54
_USUAL_DRIVER = "driver"


class RecruitForm(RulingForm):
    """What the garage holds is listed first."""

    has_card = False

    def __init__(self, app: Context, context: RulingContext, where: Square | Machine, machines: bool) -> None:
        """A rider joins at once. A creature takes its square if it fits, and the rest are placed by hand."""
        super().__init__(app, context)
        self._catalogue, self._where = app.catalogue, where
        entrants = app.catalogue.machines if machines else app.catalogue.creatures
        is_own = app.catalogue.designs.__contains__ if machines else garage.owns_creature
        self._entrants: dict[str, Design | Build | ReadyCreature] = {
            id: each
            for id, each in sorted(
                entrants.items(), key=lambda it: (not is_own(it[0]), it[1].name.casefold())
            )
            if not (isinstance(where, Machine) and isinstance(each, ReadyCreature)) or can_ride(each.stats)
        }
        self.title = f"Add a {'machine' if machines else 'creature'}"
        self.title = f"Add a rider to {where.name}" if isinstance(where, Machine) else self.title
        self.verb, self._adds_a_machine = "Place it" if machines else "Add", machines
        actor = context.state.actor
        enemies = (side for side in context.state.side_names if actor is None or side != actor.side)
        self.side = where.side if isinstance(where, Machine) else next(enemies, None)
        self.search = self.name = self.initiative = ""
        lacks_driver = (
            isinstance(where, Machine) and where.design.station(HELM) and not context.state.helmsman(where)
        )
        self.place = HELM if lacks_driver else None
        self.crewed = machines and _USUAL_DRIVER in app.catalogue.creatures
        self._chosen = next(iter(self._entrants))
        app.canvas.memory.scrolls.pop("recruits", None)

    def fill_in(self, rows: Rows) -> None:
        canvas, where, sides = rows.canvas, self._where, side_options(self.context)
        rows.entry("Find", "search", width=CELLS, focus=True, hint="Type to search")
        found = self._found()
        view = FRect(rows.x - LABEL, rows.y, LABEL + CELLS + 10, _LIST)
        scrolled(canvas, "recruits", view, partial(self._draw_list, canvas, view, found))
        if not found:
            canvas.text("Build and import more in the garage.", view.center, 15, MUTED, anchor="center")
        rows.y += _LIST + 10
        source = self._source()
        rows.entry("Name", "name", width=CELLS, longest=limits.NAME_LENGTH, hint=self._usual_name(source))
        rows.choices("Side", "side", sides, min(6, len(sides)))
        if isinstance(where, Machine):
            places = [(each.id, terms.place_name(where.design, each.id)) for each in where.design.stations]
            rows.choices("Station", "place", [(None, "Anywhere"), *places], 3 if len(places) < 6 else 4)
        if not self._adds_a_machine:
            rows.entry("Initiative", "initiative", hint="Rolled", longest=4)
        elif _USUAL_DRIVER in self._catalogue.creatures:
            rows.choices("Crew", "crewed", ((True, "A driver"), (False, "None")))

    def choice(self) -> Choice:
        source = self._source()
        if source is None:
            raise FileError("nothing has that name")
        name = read_name(self.name) if self.name.strip() else self._usual_name(source)
        initiative = whole_number(self.initiative, "the initiative") if self.initiative.strip() else None
        add = partial(GmAdd, name, source, self._numbers(source), self.side, initiative=initiative)
        if isinstance(self._where, Machine):
            return (add(machine=self._where.name, place=self.place),)
        return add(to=self._where), *self._crew(name, self._numbers(source))

    def card(self, choice: Choice) -> Card | None:
        refusal = referee.refusal(self.context.state, choice[0])
        is_final = isinstance(self._where, Machine) or (refusal and refusal.reason is Reason.NAME_TAKEN)
        return super().card(choice[:1]) if is_final else None

    def submit(self, choice: Choice) -> None:
        first = choice[0]
        assert isinstance(first, GmAdd)
        if isinstance(first.numbers, StatBlock) and referee.refusal(self.context.state, first) is None:
            self.context.act(choice)
        else:
            self.context.point_with(PlaceMode(self.context, placements.newcomer(first), first, choice[1:]))

    def _crew(self, machine: str, design: Design | StatBlock) -> Choice:
        if not (self.crewed and isinstance(design, Design)):
            return ()
        stats, name = self._catalogue.creatures[_USUAL_DRIVER].stats, self._unused(f"{machine[:48]} driver")
        return (GmAdd(name, _USUAL_DRIVER, stats, self.side, machine=machine, place=design.stations[0].id),)

    def _found(self) -> list[str]:
        return [id for id, each in self._entrants.items() if parts.matches(self.search, each.name)]

    def _source(self) -> str | None:
        found = self._found()
        return self._chosen if self._chosen in found else next(iter(found), None)

    def _numbers(self, source: str) -> Design | StatBlock:
        return self._catalogue.numbers_of(self._entrants[source])

    def _usual_name(self, source: str | None) -> str:
        return self._unused(self._entrants[source].name[: limits.NAME_LENGTH - 5]) if source else ""

    def _unused(self, name: str) -> str:
        numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
        return next(each for each in numbered if not placements.is_taken(self.context.state, each))

    def _draw_list(self, canvas: Canvas, view: FRect, found: list[str], top: float) -> float:
        colour, chosen, width = self.context.liveries.colour(self.side), self._source(), (view.width - 6) / 2
        for number, id in enumerate(found):
            rect = FRect(view.x + number % 2 * width, top + number // 2 * (_ENTRY + 4), width - 4, _ENTRY)
            if rect.colliderect(view):
                name, numbers = self._entrants[id].name, self._numbers(id)
                if isinstance(numbers, Design):
                    picture, kind = parts.design_art(numbers, colour), downtime.design_name(numbers)
                    kind = numbers.size.name.title() if kind == name else kind
                    note = f"{kind} · AC {numbers.ac}, {numbers.hp} HP"
                else:
                    picture, note = parts.face(name, numbers, colour), parts.creature_note(numbers)
                choose = partial(setattr, self, "_chosen", id)
                parts.row(canvas, f"recruit:{id}", rect, picture, name, note, choose, on=id == chosen)
        return top + (len(found) + 1) // 2 * (_ENTRY + 4)
