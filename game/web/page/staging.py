"""Scenes and cues as a page is sent them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from game.paint.hazards import COLOURS
from game.paint.liveries import Liveries
from game.paint.shapes import css
from game.view.cues import Cue, Motion
from game.view.plain import as_json
from game.view.scene import MachineToken, Scene, Token
from game.web.page.gallery import Gallery
from game.words.terms import label

Json = dict[str, Any]

_MOST_SQUARES = 1000
_GLANCE: Json = {
    "motion": Motion.NONE.value,
    "seconds": 1.0,
    "degrees": 0,
    **dict.fromkeys(("unit", "target", "throw", "ground")),
    **dict.fromkeys(("path", "area", "callouts", "changed", "gone"), ()),
}


class Staging:
    def __init__(self, liveries: Liveries, gallery: Gallery) -> None:
        self._liveries, self._gallery = liveries, gallery

    def scene(self, scene: Scene, theme: str) -> Json:
        sides = {token.side for token in scene.tokens.values()} | {zone.goal_of for zone in scene.zones}
        return {
            "tokens": [self._token(token) for token in scene.tokens.values()],
            "actor": scene.actor.name if scene.actor else None,
            "to_come": [name for name in (*scene.to_come, *scene.order) if name in scene.tokens],
            "sides": [self._side(side) for side in sorted(sides, key=lambda side: side or "")],
            "tracks": [[*each.start, *each.end, each.span] for each in scene.tracks if not each.degrees],
            "ground": self._ground(scene, theme),
        }

    def cues(self, before: Scene, cues: Iterable[Cue], theme: str) -> Iterator[Json]:
        """Each has only what it changes. One that shows nothing is left out."""
        for cue in cues:
            ground = None if _lie_of(before) == _lie_of(cue.after) else self._ground(cue.after, theme)
            was, now = before.tokens, cue.after.tokens
            changed = [self._token(token) for name, token in now.items() if was.get(name) != token]
            gone = [name for name in was if name not in now]
            if changed or gone or ground or cue.motion is not Motion.NONE or cue.callouts or cue.card:
                yield {
                    "motion": cue.motion.value,
                    "seconds": cue.seconds,
                    "unit": cue.unit,
                    "target": cue.target,
                    "path": as_json(cue.path),
                    "degrees": cue.degrees,
                    "area": as_json(cue.area),
                    "throw": as_json(cue.throw),
                    "callouts": as_json(cue.callouts),
                    "changed": changed,
                    "gone": gone,
                    "ground": ground,
                }
            yield from _glances(before, cue.after)
            before = cue.after

    def _ground(self, scene: Scene, theme: str) -> Json:
        return {
            "land": self._gallery.land(scene.terrain, theme),
            "doors": as_json(scene.doors),
            "zones": as_json(scene.zones),
            "tethers": as_json(scene.tethers),
            "ambushes": as_json(scene.ambushes),
            "patches": [
                {
                    "name": each.name,
                    "detail": each.detail,
                    "areas": as_json(each.areas),
                    "art": self._gallery.hazard(each.look),
                    "colour": css(COLOURS[each.look]),
                }
                for each in scene.patches
            ],
        }

    def _side(self, side: str | None) -> Json:
        return {"name": side, "colour": css(self._liveries.colour(side)), "shape": self._liveries.shape(side)}

    def _token(self, token: Token) -> Json:
        told = {
            "name": token.name,
            "side": token.side,
            "box": as_json(token.box),
            "art": self._gallery.unit(token, self._liveries.colour(token.side)),
            "is_up": token.is_up,
            "health": as_json(token.health),
            "aboard": token.aboard,
            "is_on_board": not (token.aboard or token.is_unseen),
            "is_hidden": token.is_hidden,
        }
        if not isinstance(token, MachineToken):
            states = [*token.states, *(["Aloft"] if token.is_aloft else [])]
            return {**told, "is_machine": False, "place": token.place, "states": states}
        return {
            **told,
            "is_machine": True,
            "states": [
                *(["Hidden"] if token.is_hidden else []),
                *map(label, token.conditions),
                *(pip.name for pip in token.pips),
            ],
            "degrees": token.facing.degrees,
            "has_nose": token.has_nose,
            "is_overturned": token.look == "overturned",
        }


def _glances(before: Scene, after: Scene) -> Iterator[Json]:
    """Cues that only turn the camera to a surprise, since a phone shows too little for it to be in view."""
    arrivals = (each for each in after.tokens.values() if each.name not in before.tokens and not each.aboard)
    if arrival := next(arrivals, None):
        yield {**_GLANCE, "unit": arrival.name}
    was, now = before.terrain, after.terrain
    if was.rows != now.rows and (was.origin, was.box) == (now.origin, now.box):
        rows = enumerate(zip(was.rows, now.rows, strict=True))
        squares = (
            [x, y] for y, (old, new) in rows if old != new for x in range(len(new)) if old[x] != new[x]
        )
        yield {**_GLANCE, "area": list(islice(squares, _MOST_SQUARES))}


def _lie_of(scene: Scene) -> object:
    return scene.terrain, scene.doors, scene.zones, scene.tethers, scene.ambushes, scene.patches
