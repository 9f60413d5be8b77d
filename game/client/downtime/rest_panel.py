"""The middle of the downtime screen when it shows the creatures: their rests, and who is kept."""

from functools import partial

from pygame import FRect

from game.client.downtime.party_keeper import PartyKeeper
from game.client.pages import parts
from game.client.pages.page import grid
from game.client.ui.canvas import Canvas
from game.client.ui.prose import paragraph
from game.client.ui.widgets import button, heading, scrolled, stepper
from game.palette import Colour
from game.rules.downtime import Heal, Recover, TakeRest
from game.rules.powers.vocabulary import Rest
from game.rules.units.unit import Creature
from game.words import downtime as words
from game.words.text import Tone, sentence

_ROW = 58
_TIPS = {
    Rest.SHORT: "An hour. It brings back pact slots, and the powers that a short rest does.",
    Rest.LONG: "Eight hours. It brings back all hit points, slots and uses.",
}


class RestPanel:
    def __init__(self, keeper: PartyKeeper, colours: dict[str | None, Colour]) -> None:
        self._keeper, self._work, self._colours = keeper, keeper.work, colours
        self._names = sorted(self._work.crew, key=lambda name: name not in keeper.kept)

    def draw(self, canvas: Canvas, room: FRect) -> None:
        work, resting = self._work, tuple(name for name in self._names if name in self._keeper.kept)
        *rests, both = grid((room.topleft, (room.width, 44)), 3, gap=6)
        for rest, rect in zip(Rest, rests, strict=True):
            step = TakeRest(rest, resting)
            action = None if step.refusal(work.camp) else partial(work.take, step)
            button(
                canvas, f"rest:{rest}", rect, f"{rest.title()} rest", action, icon="clock", tip=_TIPS[rest]
            )
        tip = "A long rest, and then the kept machines are righted, repaired and refuelled"
        button(canvas, "overnight", both, "Rest and repair", self._keeper.stay_overnight, icon="fix", tip=tip)
        hint = (
            "Rests are for those who are kept. Hit dice are rolled at the table: raise the hit points here."
        )
        y = paragraph(canvas, hint, room.x, room.y + 54, room.width, 14, Tone.MUTED)
        heading(canvas, "Characters", room.x, y + 20, room.width, "keep")
        view = parts.list_room(room, y + 38)
        scrolled(canvas, "crew", view, partial(self._draw_rows, canvas, view))

    def _draw_rows(self, canvas: Canvas, view: FRect, top: float) -> float:
        camp, kept = self._work.camp, self._keeper.kept
        for name, rect in parts.in_view(view, top, _ROW, self._names):
            creature = camp.crew[name]
            picture = parts.face(name, creature.stats, self._colours[creature.side])
            note, is_out = sentence(words.standing(creature, camp.captured)), not camp.sets_out(creature)
            parts.row(canvas, f"creature:{name}", rect, picture, name, note, warns=is_out, spare=160)
            self._draw_care(canvas, FRect(rect.right - 162, rect.centery - 15, 114, 30), creature)
            toggle = partial(kept.symmetric_difference_update, {name})
            parts.tick(canvas, f"keep:{name}", rect, name in kept, toggle, "Keep in your party")
        return top + (_ROW + 6) * len(self._names) - 6

    def _draw_care(self, canvas: Canvas, rect: FRect, creature: Creature) -> None:
        name, hp, take = creature.name, creature.hp, self._work.take

        def heal(to: int) -> None:
            if to > hp:
                take(Heal(name, to - hp))

        if not self._work.camp.is_present(name):
            label = "Free" if name in self._work.camp.captured else "Raise"
            button(canvas, f"recover:{name}", rect, label, partial(take, Recover(name)), size=14)
        elif hp < creature.max_hp:
            stepper(canvas, f"hp:{name}", rect, hp, range(hp, creature.max_hp + 1), heal)
