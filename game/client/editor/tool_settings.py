"""What the tools are set to, and the choosers that set them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from game.client.context import Context
from game.client.groundworks.settings import GroundSettings, usual_hazard
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.stock import machine_shelves
from game.files.content.catalogue import Build, Catalogue
from game.files.content.ready_creatures import ReadyCreature
from game.files.saving.parties import saved_parties
from game.files.scenarios.lineup import newly_built
from game.files.schema.spelling import as_id
from game.palette import Colour
from game.rules.space.grid import Facing
from game.rules.units.designs import Design
from game.rules.units.unit import Machine


@dataclass
class ToolSettings(GroundSettings):
    machine: Machine
    creature: ReadyCreature
    side: int = 0
    """Its place among the scenario's sides. Past them is no side."""
    facing: Facing = Facing.E
    crewed: bool = True

    @classmethod
    def of(cls, catalogue: Catalogue) -> "ToolSettings":
        frame = next(iter(catalogue.frames.values()))
        return cls(_machine(frame, catalogue), catalogue.creatures["raider"], hazard=usual_hazard(catalogue))


def choose_machine(
    app: Context, carried: Iterable[Design], colour: Colour, chosen: Callable[[Machine], object]
) -> None:
    """Offer the user's machines, and those that the scenario has `carried` with it."""
    catalogue = app.catalogue.including(carried)
    hint = "Fit components once it is on the map, or build your own in the garage."
    parties, problems = saved_parties()
    if problems:
        hint = f"A party cannot be read: {problems[0].cause}"
    shelves = machine_shelves(catalogue)

    def option(id: str, machine: Machine) -> ChooserRow:
        picture, note = parts.machine_art(machine, colour), design_note(machine.design)
        return ChooserRow(id, picture, machine.name, note, partial(chosen, machine))

    options = {
        f"Party: {party.name}": [
            option(f"{as_id(party.name)}:{name}", each) for name, each in party.machines.items()
        ]
        for party in parties
    }
    for title, shelf in shelves.items():
        options[title] = [option(id, _machine(each, app.catalogue)) for id, each in shelf.items()]
    app.open(Chooser(app, "Which machine?", options, hint))


def design_note(design: Design) -> str:
    span, speed = design.size.span, f" · {design.speed} ft" if design.speed else ""
    return f"{span}×{span} · AC {design.ac} · {design.hp} HP{speed}"


def _machine(design: Design | Build, catalogue: Catalogue) -> Machine:
    if isinstance(design, Design):
        return Machine(design.name, design, (0, 0), Facing.E, design.hp, fuel=design.tank)
    built = newly_built(design, catalogue)
    assert isinstance(built, Machine)
    return built
