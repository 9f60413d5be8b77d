"""The replay's panel: buttons that step both ways, over a timeline that can be dragged."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect, Vector2

from game.client.replay.reel import Moment, Reel
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.keyboard import cap
from game.client.ui.widgets import Action, button
from game.palette import ACCENT, HEADING, INK, MUTED, RAISED, ROLLOVER, RULE, SKID, TEXT, WOBBLE, mix

_MARKS = {
    Moment.RULING: ("dice", HEADING),
    Moment.RAM: ("ram", SKID),
    Moment.MISHAP: ("warning", WOBBLE),
    Moment.BREAKDOWN: ("broken-down", mix(ROLLOVER, TEXT, 0.25)),
}
_MARK = 22
_STEPPER = 144
_INTERVALS = [each * 10**power for power in range(7) for each in (1, 2, 5)]
_KEYS = {"Move": "{}", "Turn": "Shift+{}", "Round": "Ctrl+{}", "Moment": "Alt+{}"}


class Timeline:
    def __init__(self, reel: Reel, seek: Callable[[int], object], step: Callable[[str, int], object]) -> None:
        self._reel, self._seek, self._step = reel, seek, step

    def draw(self, canvas: Canvas, rect: FRect, playing: bool, toggle: Action) -> None:
        reel = self._reel
        key = playing, reel.place > 0, reel.place < reel.end
        canvas.layer("transport", rect, key, partial(self._paint_buttons, playing=playing, toggle=toggle))
        count = f"{reel.place:,} / {reel.end:,}"
        canvas.text(count, (rect.right - 20, rect.y + 30), 15, MUTED, anchor="midright")

        strip = FRect(rect.x + 10, rect.y + 54, rect.width - 20, rect.height - 60)
        track = _track(strip)
        x = self._x(track, reel.place)
        canvas.box(track, INK, RULE, radius=4)
        canvas.fill(
            (track.x + 1, track.y + 1, max(0, x - track.x - 1), track.height - 2), mix(INK, ACCENT, 0.4)
        )
        canvas.spot(Spot("timeline", strip, drag=partial(self._drag, strip), wheel=self._wheel))
        canvas.layer("timeline", strip, None, self._paint_marks)
        canvas.box((x - 4, track.y - 4, 8, track.height + 8), TEXT, INK, radius=3)

    def _paint_buttons(self, canvas: Canvas, playing: bool, toggle: Action) -> None:
        reel = self._reel
        canvas.panel(canvas.rect)
        label, icon = ("Pause", "pause") if playing else ("Play", "play")
        play = toggle if reel.end else None
        button(canvas, "replay:play", (18, 12, 104, 38), label, play, icon=icon, primary=True, tip="Space")
        can = {-1: reel.place > 0, 1: reel.place < reel.end}
        for x, way, icon, tip in (
            (130, -1, "rewind", "To the start (Home)"),
            (172, 1, "skip", "To the end (End)"),
        ):
            action = partial(self._seek, reel.end if way > 0 else 0) if can[way] else None
            button(canvas, f"replay:{icon}", (x, 12, 38, 38), action=action, icon=icon, tip=tip, size=13)
        for number, (stride, keys) in enumerate(_KEYS.items()):
            rect = FRect(218 + number * (_STEPPER + 6), 12, _STEPPER, 38)
            canvas.box(rect, INK, RULE)
            canvas.text(stride, (rect.centerx, rect.centery - 1), 15, bold=True, anchor="center")
            for way, icon, arrow in ((-1, "previous", "Left"), (1, "next", "Right")):
                left = rect.right - 34 if way > 0 else rect.x
                action = partial(self._step, stride, way) if can[way] else None
                tip = f"{icon.title()} {stride.lower()} ({cap(keys.format(arrow))})"
                id = f"replay:{icon}-{stride.lower()}"
                button(canvas, id, (left, 12, 34, 38), action=action, icon=icon, tip=tip, size=12)

    def _paint_marks(self, canvas: Canvas) -> None:
        reel, track = self._reel, _track(canvas.rect)
        ticked = labelled = -float("inf")
        # Numbers are left out evenly until the rest have room.
        every = next(each for each in _INTERVALS if len(reel.rounds) * 44 <= track.width * each)
        for place in reel.rounds:
            x, number = self._x(track, place), reel.state_at(place).round
            named = (number % every == 0 or not place) and x >= labelled
            if place and (named or (every <= 5 and x - ticked >= 4)):
                canvas.fill((x, track.y + 1, 1, track.height - 2), MUTED if named else RULE)
                ticked = x
            text = str(number) if place else f"Round {number}"
            if named and x + canvas.width(text, 14) + 7 < track.right:
                labelled = canvas.text(text, (x + 7, track.centery - 1), 14).right + 4
        for places in self._clusters(track):
            place = max(places, key=reel.moments.__getitem__)
            icon, colour = _MARKS[reel.moments[place]]
            rect = FRect(self._x(track, places[0]) - _MARK / 2, 0, _MARK, _MARK)
            spot = Spot(
                f"moment:{place}", rect, partial(self._seek, place), self._tip(place, len(places) - 1)
            )
            canvas.box(rect, RAISED if canvas.spot(spot) else INK, colour, radius=_MARK / 2)
            canvas.icon(icon, rect.center, 14, colour)
            for each in places:
                canvas.fill((self._x(track, each) - 1, rect.bottom, 2, 8), _MARKS[reel.moments[each]][1])

    def _clusters(self, track: FRect) -> Sequence[list[int]]:
        """Moments too close to tell apart share a mark."""
        clusters: list[list[int]] = []
        for place in self._reel.moments:
            if not clusters or (place - clusters[-1][0]) * track.width > (_MARK + 1) * self._reel.end:
                clusters.append([])
            clusters[-1].append(place)
        return clusters

    def _tip(self, place: int, others: int) -> str:
        told = ". ".join(str(each) for each in self._reel.gist_at(place) or () if each)
        more = f" (and {others} more nearby)" if others else ""
        return f"Round {self._reel.state_at(place - 1).round}: {told}{more}"

    def _x(self, track: FRect, place: int) -> float:
        return track.x + track.width * place / max(1, self._reel.end)

    def _drag(self, strip: FRect, share: Vector2) -> None:
        track = _track(strip)
        self._seek(round((strip.x + share.x * strip.width - track.x) / track.width * self._reel.end))

    def _wheel(self, steps: int) -> None:
        self._step("Move", -1 if steps > 0 else 1)


def _track(strip: FRect) -> FRect:
    return FRect(strip.x + 12, strip.y + 28, strip.width - 24, 26)
