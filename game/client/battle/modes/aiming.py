"""Picking a target: a hull, a rider, a creature, or a grid corner."""

from collections.abc import Callable
from functools import partial
from math import floor

from pygame import FRect, Vector2

from game.client.battle.modes.mode import Mode, ModeContext, round_nearest_enemy
from game.client.board import marks, placing
from game.client.board.camera import Camera
from game.client.board.placing import Placer
from game.client.ui.canvas import Canvas, Spot
from game.match.match import Choice
from game.paint import shapes, unit_art
from game.palette import ACCENT, INK, MUTED, RAISED, RULE, SKID, TEXT
from game.rules.space.grid import Point, Square
from game.view.scene import Token
from game.view.targets import AreaOffer, TargetOffer
from game.words.refusals import Notice

_CHIP = (70, 72)
_HINT = "Click a hull, or a rider's chip beside it. The card gives the odds first."
_AREA_HINT = "Point at a grid corner to place the area. It hits friends too."
_NEAREST = 6
"""Only so many enemies carry chips unasked; any other shows its own when it is pointed at."""


class AimMode(Mode):
    """Each target has a chip with its chance. A machine has one for its hull and one for each rider."""

    def __init__(self, context: ModeContext, name: str, targets: TargetOffer, hint: str = _HINT) -> None:
        super().__init__(context, Notice(hint))
        scene = self.scene
        self.name, self._choices, self._anchors = name, targets.choices, targets.anchors
        self.picked: tuple[str, ...] = ()
        """The targets so far, of a move that takes several."""
        self._aimed: str | None = None
        self._aboard: dict[str, list[Token]] = {}
        """The targets, by the machine or creature whose token they share."""
        for token in (scene.tokens[each] for each in self._choices):
            self._aboard.setdefault(token.aboard or token.name, []).append(token)
        self._bodies = list(self._aboard)[:_NEAREST]
        self._chances: dict[str, str] = {}
        self._rows: dict[str, tuple[FRect, FRect]] = {}
        """By its first unit, where each row of chips last had its token, and where it lay."""
        if self._anchors:
            self.hint = Notice("Click a target to tether it, or a wall to anchor there.")
        elif not any(self._chance(unit) for body in self._bodies for unit in self._aboard[body]):
            self.hint = self.prompt.why_no_target(targets)

    @property
    def field(self) -> FRect | None:
        """The nearest that can be hit."""
        placed = (name for name in self._bodies if not self.scene.tokens[name].is_unseen)
        bodies = (name for name in placed if any(map(self._chance, self._aboard[name])))
        return next((FRect(self.scene.tokens[name].box).inflate(4, 8) for name in bodies), None)

    def why_not(self, pointer: Vector2) -> Notice:
        token = self.viewport.token_at(pointer)
        return Notice(
            f"{token.name} is no target." if token else "There is no target there. Click a unit or its chip."
        )

    def pick(self, target: str) -> None:
        self.act(self._choices[target])

    def click(self) -> None:
        if self._aimed:
            self.pick(self._aimed)
        else:
            super().click()

    def point(self, pointer: Vector2) -> None:
        self._aimed = None
        token, corner = self.viewport.token_at(pointer), _corner_under(self.camera, pointer)
        if token and token.name in self._choices:
            self._aim_at(token)
        else:
            self.choice = self.prompt.anchoring(corner) if self._anchors else ()
            self.anchor = FRect(corner, (0, 0)).inflate(1, 1) if self.choice else None
        self.pointed = bool(self.choice)

    def cycle(self) -> bool:
        names, choices = list(self._choices), list(self._choices.values())
        if names:
            following = choices.index(self.choice) + 1 if self.choice in choices else 0
            self._aim_at(self.scene.tokens[names[following % len(names)]])
            self.pointed = False
        return bool(names)

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        scene, camera, choice = self.scene, self.camera, hovered or self.choice
        assert scene.actor is not None
        aimed = next((scene.tokens[name] for name, each in self._choices.items() if each == choice), None)
        origin = camera.to_screen(scene.actor.box.centre)
        if (aimed or (self.anchor and not hovered)) and not (aimed and aimed.is_unseen):
            rect = camera.rect(aimed.box if aimed else self.anchor or FRect())
            canvas.dashes(
                origin, rect.center, MUTED if self.prompt.preview(choice).card.refusal else SKID, 2.5
            )
            placer.spared += [placing.spot_rect(origin.lerp(rect.center, part / 10), 9) for part in range(10)]
            canvas.icon("shoot", rect.center, 40, INK)
            canvas.icon("shoot", rect.center, 36, TEXT)
        for name in self._bodies:
            aboard = self._aboard[name]
            if any(unit.name not in self._chances for unit in aboard):
                if canvas.puts_off():
                    return
                with canvas.spending():
                    for unit in aboard:
                        self._chance(unit)
            rect = camera.rect((scene.actor if scene.tokens[name].is_unseen else scene.tokens[name]).box)
            if not placer.shows(rect.center):
                rect = placing.spot_rect(placer.edge_towards(rect.center))
            self._draw_chips(canvas, placer, rect, aboard, aimed)

    def _aim_at(self, token: Token) -> None:
        self.choice, self.anchor, self._aimed = self._choices[token.name], FRect(token.box), token.name
        if (body := token.aboard or token.name) not in self._bodies:
            self._bodies[-1] = body

    def _chance(self, token: Token) -> str:
        if token.name not in self._chances:
            self._chances[token.name] = self.prompt.chance(self._choices[token.name], token.name)
        return self._chances[token.name]

    def _draw_chips(
        self, canvas: Canvas, placer: Placer, token: FRect, units: list[Token], aimed: Token | None
    ) -> None:
        if not any(self._chance(unit) or unit is aimed for unit in units):
            return
        width, height = _CHIP
        size = min(7, len(units)) * (width + 3) + 3, (height + 3) * (1 + (len(units) - 1) // 7) + 3
        sides = (placing.BELOW, placing.RIGHT, placing.LEFT, placing.ABOVE)
        was_at, row = self._rows.get(units[0].name, (None, None))
        # Pointing at a chip changes the labels round it, which must not move it from under the pointer.
        if row and was_at == token and any(canvas.hovered == f"target:{unit.name}" for unit in units):
            placer.take(row)
        else:
            row = placer.beside(token, size, (*sides, *placing.CORNERS), (30, 50, 90, 150)) or placer.take(
                placing.next_to(token, size, placing.BELOW, 10).clamp(placer.room)
            )
        self._rows[units[0].name] = token, row
        canvas.box(row, INK, opacity=0.95)
        marks.pointer(canvas, row, token.center, INK)
        for number, unit in enumerate(units):
            rect = FRect(
                row.x + 3 + number % 7 * (width + 3), row.y + 3 + number // 7 * (height + 3), width, height
            )
            choice, chance, colour = self._choices[unit.name], self._chance(unit), self.viewport.colour(unit)
            canvas.spot(Spot(f"target:{unit.name}", rect, partial(self.pick, unit.name), about=choice))
            canvas.box(
                rect, RAISED, TEXT if unit is aimed else RULE, line=2 if unit is aimed else 1, radius=5
            )
            picture = unit_art.likeness(unit, colour, canvas.px(30), canvas.px(34))
            canvas.image(picture if chance else shapes.faded(picture, 90), (rect.centerx, rect.y + 19))
            canvas.text(
                chance or "No",
                (rect.centerx, rect.y + 45),
                14,
                TEXT if chance else MUTED,
                bold=True,
                anchor="center",
            )
            if count := self.picked.count(unit.name):
                canvas.box((rect.right - 21, rect.y + 1, 20, 20), ACCENT, radius=10)
                canvas.text(str(count), (rect.right - 11, rect.y + 10.5), 14, INK, bold=True, anchor="center")
            if unit.is_unseen:
                canvas.text("Unseen", (rect.centerx, rect.bottom - 11), 14, MUTED, anchor="center")
            elif unit.health:
                canvas.text(
                    f"{unit.health.hp} HP", (rect.centerx, rect.bottom - 11), 14, MUTED, anchor="center"
                )


class AreaMode(Mode):
    shows_menace = False

    def __init__(
        self, context: ModeContext, name: str, place: Callable[[Point], AreaOffer], hint: str = _AREA_HINT
    ) -> None:
        super().__init__(context, Notice(hint))
        self.name, self._place = name, place
        self._half_square: Square | None = None
        self._offer: AreaOffer | None = None

    @property
    def field(self) -> FRect | None:
        return round_nearest_enemy(self.scene)

    def point(self, pointer: Vector2) -> None:
        # Within half a square, the nearest corner and the square pointed at are both the same.
        x, y = self.camera.to_board(pointer)
        if (half_square := (floor(2 * x), floor(2 * y))) != self._half_square:
            self._half_square, self._offer = half_square, self._place((x, y))
            self.choice, self.anchor = self._offer.choice, FRect(self._offer.aim, (0, 0)).inflate(7, 7)
        self.pointed = True

    def draw_over(self, canvas: Canvas, placer: Placer, hovered: Choice) -> None:
        camera, actor, offer = self.camera, self.scene.actor, self._offer
        if offer and actor and not hovered:
            centre = camera.to_screen(offer.aim)
            marks.region(canvas, camera, set(offer.squares), SKID, 95)
            canvas.dashes(camera.to_screen(actor.box.centre), centre, SKID if offer.squares else MUTED)
            canvas.icon("shoot" if offer.squares else "cross", centre, 26, TEXT)


def _corner_under(camera: Camera, pointer: Vector2) -> Square:
    """It may be off the map."""
    x, y = camera.to_board(pointer)
    return round(x), round(y)
