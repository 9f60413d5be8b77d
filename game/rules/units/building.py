"""Fitting components to a frame, and a siege weapon to a vehicle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from game.rules.refusal import Reason, Refusal
from game.rules.units.designs import Component, Design, Station
from game.rules.units.stats import Cover

LEAST_LEVEL = 3


def build_rig(frame: Design, level: int, components: Sequence[Component]) -> Design:
    """A rig's final numbers. Raises a `Refusal` that names the first limit broken."""
    rig = replace(frame, level=max(level, LEAST_LEVEL), components=tuple(components))
    fitted: Counter[str] = Counter()
    stations: list[Station] = list(frame.stations)
    speed = frame.speed
    for part in components:
        if part.frames and frame.id not in part.frames:
            raise Refusal(Reason.WRONG_FRAME, component=part.name, frames=part.frames)
        if rig.level < part.least_level:
            raise Refusal(Reason.LEVEL_TOO_LOW, component=part.name, needed=part.least_level, level=rig.level)
        if fitted[part.id] and not (part.stacks or part.station):
            raise Refusal(Reason.FITTED_ONCE, component=part.name)
        speed += part.speed + (part.stacked_speed if fitted[part.id] else 0)
        fitted[part.id] += 1
        if part.station:
            stations.append(replace(part.station, number=fitted[part.id]))
    if rig.slots_used > rig.slots:
        raise Refusal(
            Reason.TOO_FEW_SLOTS, frame=frame.name, level=rig.level, slots=rig.slots, needed=rig.slots_used
        )

    def added(number: str) -> int:
        return sum(getattr(part, number) for part in components)

    # An open frame has no enclosed stations for plating to improve.
    cover = frame.interior_cover and Cover(min(frame.interior_cover + added("cover_steps"), Cover.TOTAL))
    return replace(
        rig,
        stations=tuple(stations),
        speed=max(0, speed),
        interior_cover=cover,
        armor=frame.armor + added("ac"),
        hp=max(1, frame.hp + added("hp")),
        damage_threshold=max(0, frame.damage_threshold + added("damage_threshold")),
        mishap_threshold=frame.mishap_threshold and frame.mishap_threshold + added("mishap_threshold"),
        crew_slots=max(1, frame.crew_slots + added("crew_slots")),
        passenger_slots=max(0, frame.passenger_slots + added("passenger_slots")),
    )


def mount(vehicle: Design, siege_weapon: Design) -> Design:
    """A vehicle with a siege weapon on it. The weapon's own AC and hit points no longer count."""
    if vehicle.mount_cover is None:
        raise Refusal(Reason.NO_MOUNT, machine=vehicle.name)
    if not siege_weapon.modular:
        raise Refusal(Reason.NOT_MODULAR, machine=siege_weapon.name)
    station = replace(siege_weapon.stations[0], cover=vehicle.mount_cover)
    return replace(vehicle, stations=(*vehicle.stations, station), mount=siege_weapon.art)
