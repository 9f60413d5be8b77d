"""The creatures and machines on offer, as several screens list them."""

from collections.abc import Callable, Mapping
from functools import partial

from game.client.context import Context
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.files.content import garage
from game.files.content.catalogue import Build, Catalogue
from game.files.content.ready_creatures import ReadyCreature
from game.palette import Colour
from game.rules.units.designs import Design
from game.rules.units.stats import Proficiency


def choose_creature(
    app: Context,
    title: str,
    colour: Colour,
    chosen: Callable[[ReadyCreature], object],
    driving: bool = False,
    hint: str = "Make creatures of your own in the garage.",
) -> None:
    """With `driving`, those who can drive a rig come first."""
    groups: dict[str, list[ChooserRow]] = {
        "Your creatures": [],
        "Ready creatures": [],
        "Cannot drive a rig": [],
    }
    for id, ready in app.catalogue.creatures.items():
        unfit = driving and Proficiency.LAND_VEHICLES not in ready.stats.proficiencies
        own = "Your creatures" if garage.owns_creature(id) else "Ready creatures"
        group = groups["Cannot drive a rig" if unfit else own]
        face, note = parts.face(ready.name, ready.stats, colour), parts.creature_note(ready.stats)
        group.append(ChooserRow(id, face, ready.name, note, partial(chosen, ready)))
    app.open(Chooser(app, title, groups, hint))


def machine_shelves(catalogue: Catalogue) -> dict[str, Mapping[str, Design | Build]]:
    return {
        "Your designs": catalogue.designs,
        "Frames": catalogue.frames,
        "Vehicles": catalogue.vehicles,
        "Siege weapons": catalogue.siege_weapons,
    }
