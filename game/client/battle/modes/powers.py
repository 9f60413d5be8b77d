"""Choosing a power from the list, and aiming it."""

from collections.abc import Callable
from functools import partial
from math import ceil
from textwrap import shorten

from pygame import FRect, Vector2

from game.client.battle.modes.aiming import AimMode, AreaMode
from game.client.battle.modes.mode import Mode, ModeButton, ModeContext
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas, Spot
from game.client.ui.widgets import DIM, heading, scrolled
from game.match.match import Choice
from game.palette import HEADING, MUTED, RAISED, RULE, TEXT, WOBBLE, mix
from game.rules.commands import UsePower
from game.rules.space.grid import SQUARE_FEET
from game.view.power_offers import READY_DISTANCES, Aiming, PowerOffer
from game.words.refusals import Notice
from game.words.text import plural

_TILE, _GAP, _PAD, _HEAD = 62, 5, 14, 34
_COLUMNS = 3


class PowerListMode(Mode):
    name = "powers"
    hides_recap = True

    def __init__(self, context: ModeContext) -> None:
        super().__init__(context, Notice("Click a power. Esc puts the list away."))

    def draw_bar(self, canvas: Canvas, room: FRect) -> None:
        powers = self.prompt.powers
        columns = min(_COLUMNS, len(powers.offers))
        rows, width = ceil(len(powers.offers) / columns), (room.width - 2 * _PAD + _GAP) / _COLUMNS
        panel = FRect(
            room.x,
            0,
            columns * width - _GAP + 2 * _PAD,
            min(room.height, _HEAD + rows * (_TILE + _GAP) + _PAD),
        )
        panel.bottom = room.bottom
        canvas.layer("powers", panel, powers, partial(self._paint, columns=columns, width=width))

    def _paint(self, canvas: Canvas, columns: int, width: float) -> None:
        powers, rect = self.prompt.powers, canvas.rect
        canvas.panel(rect)
        heading(canvas, "Powers", _PAD, 19, rect.width - 2 * _PAD, powers.slots)

        def paint(top: float) -> float:
            for number, offer in enumerate(powers.offers):
                row, column = divmod(number, columns)
                self._paint_tile(
                    canvas,
                    FRect(_PAD + column * width, top + row * (_TILE + _GAP), width - _GAP, _TILE),
                    offer,
                )
            return top + ceil(len(powers.offers) / columns) * (_TILE + _GAP)

        scrolled(canvas, "powers", (0, _HEAD, rect.width - 4, rect.height - _HEAD - _PAD + 1), paint)

    def _paint_tile(self, canvas: Canvas, rect: FRect, offer: PowerOffer) -> None:
        refusal, most = offer.refusal, rect.width - 18
        summary = shorten(offer.summary, 600) if canvas.width(offer.summary, 14) > most else None
        tip = refusal.text if refusal else summary
        action = None if refusal else partial(self._choose, offer)
        is_hovered = canvas.spot(
            Spot(f"power:{offer.id}", rect, action, tip, offer.choice if action and offer.choice else None)
        )
        canvas.box(
            rect,
            mix(RAISED, TEXT, 0.08 if is_hovered and action else 0),
            MUTED if is_hovered and action else RULE,
        )
        ink, faint = (DIM, DIM) if refusal else (TEXT, MUTED)
        canvas.icon(offer.icon, (rect.x + 17, rect.y + 14), 16, ink)
        canvas.text(offer.name, (rect.x + 31, rect.y + 13), 15, ink, bold=True, most=most - 22)
        x = canvas.text(
            offer.price, (rect.x + 9, rect.y + 32), 14, DIM if refusal else HEADING, most=most
        ).right
        if offer.slows:
            canvas.text(
                f" · {offer.slows.partition(',')[0]} at best",
                (x, rect.y + 32),
                14,
                WOBBLE,
                most=rect.right - 6 - x,
            )
        canvas.text(offer.summary, (rect.x + 9, rect.y + 50), 14, faint, most=most)

    def _choose(self, offer: PowerOffer) -> None:
        if offer.aiming is Aiming.NONE:
            self.act(offer.choice)
        else:
            _aim(self.context, offer, offer.levels[0][0])


def _aim(context: ModeContext, offer: PowerOffer, level: int | None) -> None:
    context.switch(
        (PowerAimMode if offer.aiming is Aiming.TARGETS else PowerPlaceMode)(context, offer, level)
    )


def _level_options(context: ModeContext, offer: PowerOffer, now: int | None) -> list[str | ModeButton]:
    levels = (
        ModeButton(f"level-{level}", label, partial(_aim, context, offer, level), level == now)
        for level, label in offer.levels
    )
    return [offer.name, *(levels if offer.levels[1:] else ())]


class PowerAimMode(AimMode):
    def __init__(
        self,
        context: ModeContext,
        offer: PowerOffer,
        level: int | None,
        picked: tuple[str, ...] = (),
        is_split: bool | None = None,
    ) -> None:
        """Unless they are split, darts and rays all go at the first target that is clicked."""
        targets = context.prompt.power_targets(offer.id, level, picked)
        self._is_split = targets.most > 1 and (not targets.repeats if is_split is None else is_split)
        left = targets.most - len(picked)
        hint = f"Click up to {plural(left, 'more target' if picked else 'target')} for {offer.name}."
        super().__init__(
            context,
            f"use:{offer.id}",
            targets,
            hint if self._is_split else f"Click the target of {offer.name}.",
        )
        self._offer, self._level, self._targets, self.picked = offer, level, targets, picked
        self._so_far = (UsePower(offer.id, picked, level=level),) if picked else ()
        self.choice = self._so_far

    def point(self, pointer: Vector2) -> None:
        super().point(pointer)
        self.choice = self.choice or self._so_far

    def pick(self, target: str) -> None:
        targets, choice = self._targets, self._targets.choices[target]
        if target in self.picked and not targets.repeats:
            self._take(tuple(each for each in self.picked if each != target))
            return
        picked = (*self.picked, target)
        others = (each for each in targets.choices if targets.repeats or each not in picked)
        has_more = (
            self._is_split
            and len(picked) < targets.most
            and any(self.prompt.chance(targets.choices[each], each) for each in others)
        )
        if has_more and self.prompt.chance(choice, target):
            self._take(picked)
        else:
            self.act(choice)

    def _take(self, picked: tuple[str, ...], is_split: bool = True) -> None:
        self.context.switch(PowerAimMode(self.context, self._offer, self._level, picked, is_split))

    def options(self) -> list[str | ModeButton]:
        parts = _level_options(self.context, self._offer, self._level)
        if self._targets.most > 1:
            parts += [
                "Targets",
                ModeButton("one", "One", partial(self._take, (), False), not self._is_split),
                ModeButton("several", "Several", partial(self._take, ()), self._is_split),
            ]
        if self.picked:
            parts.append(ModeButton("done", "Use it (Space)", partial(self.act, self._so_far), icon="check"))
        return parts


class PowerPlaceMode(AreaMode):
    def __init__(self, context: ModeContext, offer: PowerOffer, level: int | None) -> None:
        hint = (
            "Click a free square, or a machine to board."
            if offer.aiming is Aiming.TELEPORT
            else f"Point to place {offer.name}, and click."
        )
        super().__init__(
            context, f"use:{offer.id}", partial(context.prompt.power_place, offer.id, level), hint
        )
        self._options = _level_options(context, offer, level)

    def options(self) -> list[str | ModeButton]:
        return self._options


class ReadyMode(AimMode):
    def __init__(self, context: ModeContext, number: int = 0, feet: int | None = None) -> None:
        """`number` picks among the things that can be readied."""
        offers = context.prompt.readiable
        self._number, self._offer = number, offers[number]
        self._feet = min(feet or self._offer.readied.feet, self._offer.longest)
        hint = (
            f"Click whom to wait for. The {self._offer.label} goes off when they come within {self._feet} ft."
        )
        super().__init__(context, "ready", context.prompt.ready_targets(self._offer, self._feet), hint)

    def _change(self, number: int, feet: int | None) -> Callable[[], None]:
        return lambda: self.context.switch(ReadyMode(self.context, number, feet))

    def draw_under(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        if actor := self.scene.actor:
            grown = 2 * (self._feet // SQUARE_FEET)
            canvas.outline(self.camera.rect(FRect(actor.box).inflate(grown, grown)), TEXT, is_dashed=True)

    def options(self) -> list[str | ModeButton]:
        offers, number, feet = self.prompt.readiable, self._number, self._feet
        nearer = max((each for each in READY_DISTANCES if each < feet), default=None)
        farther = min((each for each in READY_DISTANCES if each > feet), default=self._offer.longest)
        parts: list[str | ModeButton] = [self._offer.label]
        if offers[1:]:
            parts = [
                ModeButton("previous", "", self._change((number - 1) % len(offers), None), icon="previous"),
                *parts,
                ModeButton("next", "", self._change((number + 1) % len(offers), None), icon="next"),
            ]
        parts += [
            ModeButton("nearer", "", self._change(number, nearer) if nearer else None, icon="minus"),
            f"Within {feet} ft",
            ModeButton(
                "farther",
                "",
                self._change(number, farther) if feet < self._offer.longest else None,
                icon="plus",
            ),
        ]
        return parts
