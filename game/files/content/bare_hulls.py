"""The bare hull within a machine, for one whose content is not to hand or has changed since it was built."""

from contextlib import suppress
from dataclasses import replace

from game.rules.refusal import Refusal
from game.rules.units.building import LEAST_LEVEL, build_rig
from game.rules.units.designs import Design
from game.rules.units.stats import Cover

_LIMITED = "interior_cover", "speed", "hp", "damage_threshold", "crew_slots", "passenger_slots"


def bare_vehicle(vehicle: Design) -> Design:
    return replace(vehicle, stations=vehicle.stations[:-1], mount=None) if vehicle.mount else vehicle


def bare_frame(rig: Design, known: Design | None) -> Design:
    """A frame on which the rig's components give just its numbers. It has the rig's picture.

    Where a number has met its limit, as cover does, several would. Then the `known` frame's is the likeliest.
    """
    parts = rig.components

    def added(key: str) -> int:
        return sum(getattr(part, key) for part in parts)

    stacked = sum(part.stacked_speed for number, part in enumerate(parts) if part in parts[:number])
    cover = rig.interior_cover and Cover(max(Cover.HALF, rig.interior_cover - added("cover_steps")))
    frame = replace(
        rig,
        level=LEAST_LEVEL,
        components=(),
        stations=rig.stations[:1],
        armor=rig.armor - added("ac"),
        interior_cover=cover,
        speed=max(0, rig.speed - added("speed") - stacked),
        hp=max(1, rig.hp - added("hp")),
        damage_threshold=max(0, rig.damage_threshold - added("damage_threshold")),
        mishap_threshold=max(1, (rig.mishap_threshold or 0) - added("mishap_threshold")),
        crew_slots=max(1, rig.crew_slots - added("crew_slots")),
        passenger_slots=max(0, rig.passenger_slots - added("passenger_slots")),
    )
    if known is None:
        return frame
    for key in _LIMITED:
        likelier = replace(frame, **{key: getattr(known, key)})
        with suppress(Refusal):
            if build_rig(likelier, rig.level, parts) == rig:
                frame = likelier
    return frame
