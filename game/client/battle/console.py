"""A seat's controls: the buttons that it is offered, the mode that its pointer is in, and its warnings."""

from collections.abc import Callable, Iterable
from functools import partial

from game.client.battle import framing
from game.client.battle.layout import Layout, lay_out
from game.client.battle.modes.aiming import AimMode, AreaMode
from game.client.battle.modes.driving import DriveMode
from game.client.battle.modes.mode import MasterMode, Mode, ModeContext
from game.client.battle.modes.powers import PowerListMode, ReadyMode
from game.client.battle.modes.ramming import RamMode
from game.client.battle.modes.reaching import ReachMode
from game.client.battle.modes.walking import LeaveMode, WalkMode
from game.client.battle.panels.actions import StripButton
from game.client.battle.plugin import Plugin
from game.client.battle.reaction_dialog import ReactionDialog
from game.client.battle.roll_dialog import RollDialog
from game.client.battle.waiting_dialog import WaitingDialog
from game.client.board.pings import Pinger
from game.client.board.viewport import Viewport
from game.client.context import Context
from game.files.settings import Speed
from game.match.computer import Stumped
from game.match.match import Choice, Match
from game.match.seats import Forbidden, Seat
from game.paint.liveries import Liveries
from game.rules.commands import End, GmCommand
from game.rules.driving.helm import Resource
from game.rules.refusal import Refusal
from game.view.cues import Cue, Motion
from game.view.offers import Offer, Pointing
from game.view.prompt import Prompt
from game.view.scene import Token
from game.view.view import View
from game.words.refusals import Notice, notice_of

BEAT = 0.3
"""Seconds between one move's animation and the next move, so that a watcher can follow."""
_WARNING_SECONDS = 5.0
_SLOW_MOTION = 0.5
"""Watching again has no beats between its moves, and is for one who has missed something."""
_KEY_CAPS = {Pointing.REACH: "V", Pointing.RAM_LANE: "R", Pointing.POWERS: "U", Pointing.READY: "Y"}


class Console:
    """Whoever changes the match, `catch_up` then brings all of this into line with its view."""

    mode: Mode

    def __init__(
        self, app: Context, match: Match, seat: Seat, *, centred: bool = False, has_aside: bool = False
    ) -> None:
        """It begins the match. `centred` opens on whoever acts, and not on them and the way ahead.

        With `has_aside`, a plugin always has something in the log's column.
        """
        match.skips_idle = app.preferences.skip_idle
        match.begin()
        self.match, self.view = match, View(match, seat)
        self.preferences, self._shell, self._is_centred = app.preferences, app, centred
        camera = framing.opening_camera(app.canvas, self.view, centred)
        self.viewport = Viewport(self.view.scene, camera, Liveries(match.game.start))
        self._has_aside, self._framer = has_aside, framing.Framer(self.viewport)
        self._watched: Cue | None = None
        self._is_watching = False
        """Whether the camera goes with the cues, and has yet to come back to whoever acts."""
        self.is_watching_again = False
        self.warns_before_ending = True
        self._warned_of_end: Prompt | None = None
        self.plugins: list[Plugin] = []
        self._framed_in = self.lay_out().board
        self.pinger = Pinger(match.gestures)
        self._question: WaitingDialog | None = None
        self.buttons: list[StripButton] = []
        self.warning: Notice | None = None
        self.is_alarm = self.is_more_open = self.has_focus = False
        self._revision, self._warning_left, self._rest = -1, 0.0, 0.0
        self._take_prompt(None)

    @property
    def prompt(self) -> Prompt:
        return self.context.prompt

    @property
    def seat(self) -> Seat:
        return self.view.seat

    def sit(self, seat: Seat) -> None:
        self.view.sit(seat)
        self._revision = -1
        self.catch_up()

    def lay_out(self) -> Layout:
        has_aside = self._has_aside or any(plugin.fills_the_column() for plugin in self.plugins)
        return lay_out(self.viewport, self.preferences, has_aside)

    def plug_in(self, plugins: Iterable[Plugin]) -> None:
        self.plugins = list(plugins)
        self._revision = -1
        self.catch_up(follow=False)
        if not self._is_centred:
            self.follow()
        self.viewport.camera.arrive()

    def act(self, choice: Choice) -> None:
        """Play a choice, or say why it cannot be played."""
        is_first_end = choice == (End(),) and self.prompt.is_open and self._warned_of_end is not self.prompt
        if is_first_end and self.warns_before_ending and (warning := self.view.end_warning):
            self._warned_of_end = self.prompt
            self.warn(warning)
        elif choice:
            self.warning = None
            self.tell_match(Match.choose, choice)

    def tell_match(self, method: Callable[..., object], *arguments: object, follow: bool = True) -> None:
        """Call a method of `Match` for this seat, and show what came of it."""
        self.match.skips_idle = self.preferences.skip_idle
        problem = None
        try:
            method(self.match, self.seat, *arguments)
        except Forbidden as forbidden:
            problem = Notice(str(forbidden))
        except Refusal as refusal:
            problem = notice_of(refusal)
        self.catch_up(follow)
        if problem:
            self.warn(problem)
        self._ask_what_is_wanted()

    def undo(self) -> None:
        self.tell_match(Match.undo)

    def redo(self) -> None:
        self.tell_match(Match.redo)

    def toggle_pause(self) -> None:
        self.tell_match(Match.pause, not self.match.computer.is_paused)

    def warn(self, notice: Notice) -> None:
        self.inform(notice)
        self.is_alarm = True
        for plugin in self.plugins:
            plugin.warned(notice)

    def inform(self, notice: Notice) -> None:
        """Show news where a warning would be."""
        self.warning, self.is_alarm, self._warning_left = notice, False, _WARNING_SECONDS

    def select(self, id: str) -> None:
        """Select the mode of a button in the strip. Selecting the present one goes back to the usual one."""
        button = next((each for each in self.buttons if each.offer.id == id), None)
        self.is_more_open = False
        if button is None or button.mode is None:
            return
        if button.offer.refusal:
            self.warn(button.offer.refusal)
        elif button.offer.pointing in (Pointing.LANE, Pointing.REACH):
            is_overlaid = button.offer.pointing is Pointing.REACH and id != self.mode.name
            setattr(self.preferences, self._overlay_preference, is_overlaid)
            self.pick_payer(None if button.offer.pointing is Pointing.REACH else self.context.pay)
        else:
            self.mode = self.usual_mode() if id == self.mode.name else button.mode()
        if not button.offer.refusal and self.mode.field:
            self.follow()

    def pick_payer(self, resource: Resource | None) -> None:
        self._take_prompt(resource)

    def point_with(self, mode: Mode) -> None:
        self.mode, self.warning = mode, None
        mode.point(self._shell.pointer)

    def back_out(self) -> bool:
        """Go back to the usual mode, and say whether there was anything to back out of."""
        usual = self.usual_mode()
        if not (self.is_more_open or usual.name != self.mode.name or self.mode.anchor):
            return False
        self.is_more_open, self.mode = False, usual
        return True

    def usual_mode(self) -> Mode:
        """The one that the acting creature most likely wants."""
        match, prompt = self.match, self.prompt
        if match.held:
            return Mode(self.context)
        if not prompt.is_open:
            return Mode(
                self.context, Notice("Paused." if match.computer.is_paused else self.view.last_reason)
            )
        usable = [
            each
            for each in prompt.offers
            if each.pointing and not (each.is_seldom or each.is_optional or each.refusal)
        ]
        if prompt.offers and prompt.offers[0].pointing is Pointing.LANE:
            # The overlay's lines pay in the usual order, so picking another payer goes back to the lane.
            is_overlaid = getattr(self.preferences, self._overlay_preference) and self.context.pay is None
            usable = [
                each for each in usable if each.pointing is (Pointing.REACH if is_overlaid else Pointing.LANE)
            ]
        mode = self._mode_for(usable[0]) if usable else Mode(self.context, prompt.idle_hint)
        mode.hint = prompt.reminder or mode.hint
        return mode

    def follow(self) -> None:
        self._framed_in = self.lay_out().board
        if self._may_follow:
            self._framer.frame_turn(self.mode)

    def watch_again(self, first_move: int) -> None:
        """Even with animations off."""
        self.viewport.stage.is_animated = self._is_watching = self.is_watching_again = True
        self.viewport.stage.play(self.view.cues_since(first_move))

    def stop_watching(self) -> None:
        self.viewport.stage.settle()

    def toggle_danger(self) -> None:
        self.preferences.danger = not self.preferences.danger

    def withdraw_question(self) -> None:
        question, self._question = self._question, None
        if question:
            question.withdraw()

    def catch_up(self, follow: bool = True) -> bool:
        """Says whether the match had changed."""
        if self._revision == self.match.revision:
            return False
        self.withdraw_question()
        self._revision, before = self.match.revision, self.viewport.scene.actor
        cues, was_open = self.viewport.follow(self.view), self.prompt.is_open
        self.is_watching_again = False
        self._rest = 0 if cues else self._rest
        if self.match.wanted:
            self.mode = Mode(self.context)
            return True
        self._take_prompt(None, self.mode)
        if follow and cues and (cues[-1].motion is Motion.CUT or not self._has_only_ruled(before)):
            # A player who is driving wants the next lane at once. Anything else is worth watching first.
            is_driving = was_open and not any(cue.target for cue in cues)
            self._is_watching = bool(self.viewport.stage.cue) and not is_driving
            if not self._is_watching:
                self.follow()
        return True

    def update(self, seconds: float) -> bool:
        """Let time pass, and say whether there is anything new to draw."""
        speed = self.preferences.speed
        if self.is_watching_again and speed is Speed.NONE:
            speed = Speed.NORMAL
        busy = self.viewport.update(seconds * _SLOW_MOTION if self.is_watching_again else seconds, speed)
        busy |= self.pinger.update(seconds)
        self._watch()
        if self.viewport.room != self._framed_in:
            self.follow()
        self._rest = 0 if self.viewport.stage.cue else self._rest + seconds * speed
        self.match.skips_idle = self.preferences.skip_idle
        # A wait would tell that somebody is taking a turn.
        is_due = self._rest >= BEAT or self.view.is_hidden_turn
        try:
            if self.match.play_for_the_computer(is_due and not isinstance(self.mode, MasterMode)):
                self.warning = None
        except Stumped as fault:
            self.warn(Notice(f"The computer stopped. Press Play to try again, or Take over. ({fault})"))
        if self.warning:
            self._warning_left -= seconds
            self.warning, busy = self.warning if self._warning_left > 0 else None, True
        busy |= self.catch_up()
        if not busy:
            self.match.look_ahead()
        return self._ask_what_is_wanted() or busy

    @property
    def _may_follow(self) -> bool:
        is_held = self.mode.holds_camera or any(plugin.holds_camera() for plugin in self.plugins)
        return self.preferences.follow and not is_held

    def _watch(self) -> None:
        cue = self.viewport.stage.cue
        if self._is_watching and cue is None:
            self._is_watching = self.is_watching_again = False
            self.follow()
        elif self._is_watching and cue and cue is not self._watched and self._may_follow:
            self._framer.frame_cue(cue)
        self._watched = cue

    def _has_only_ruled(self, actor: Token | None) -> bool:
        """Then the game master is looking at what was ruled on, which may be far from whoever acts."""
        is_same_turn = actor is not None and actor.name == self.view.state.turn.creature
        return is_same_turn and isinstance(self.view.game.moves[-1].command, GmCommand)

    def _ask_what_is_wanted(self) -> bool:
        if not self.match.wanted or any(plugin.asks_elsewhere() for plugin in self.plugins):
            return False
        shell, viewport = self._shell, self.viewport
        if roll := self.view.roll:
            self._question = RollDialog(shell, roll, viewport, self.preferences, self.tell_match)
        elif reaction := self.view.reaction:
            self._question = ReactionDialog(shell, reaction, viewport, self.preferences, self.tell_match)
        else:
            return False
        shell.open(self._question)
        return True

    @property
    def _overlay_preference(self) -> str:
        return "reach" if self.prompt.drives_a_rig else "free_steering"

    def _take_prompt(self, pay: Resource | None, last: Mode | None = None) -> None:
        self.context = ModeContext(self.viewport, self.view.prompt, self.act, self.point_with, pay)
        self.mode, self.is_more_open = (last and last.carried_on(self.context)) or self.usual_mode(), False
        self.buttons = [self._button(offer) for offer in self.prompt.offers]
        if self.prompt.dangers:
            danger = Offer("danger", "Danger", "warning")
            self.buttons.append(StripButton(danger, self.toggle_danger, key="T", is_pinned=True))
        is_shown = self.match.computer.is_paused or not self.view.is_hidden_turn
        if self.match.is_the_computers_turn and is_shown and not self.match.held:
            label, icon = ("Play", "play") if self.match.computer.is_paused else ("Pause", "clock")
            self.buttons = [
                StripButton(Offer("pause", label, icon), self.toggle_pause, key="Space"),
                StripButton(
                    Offer("take-over", "Take over", "person"), partial(self.tell_match, Match.take_over)
                ),
            ]
        for plugin in self.plugins:
            self.buttons = plugin.adjust(self.buttons)

    def _button(self, offer: Offer) -> StripButton:
        if offer.pointing is None:
            return StripButton(offer, partial(self.act, offer.choice))
        mode, key = partial(self._mode_for, offer), _KEY_CAPS.get(offer.pointing)
        return StripButton(offer, partial(self.select, offer.id), mode, key)

    def _mode_for(self, offer: Offer) -> Mode:
        context = self.context
        match offer.pointing:
            case Pointing.LANE:
                return DriveMode(context, partial(self.select, "ram"))
            case Pointing.RAM_LANE:
                return RamMode(context)
            case Pointing.REACH:
                return ReachMode(context)
            case Pointing.TARGETS:
                return AimMode(context, offer.id, self.prompt.targets(offer.id))
            case Pointing.BLAST:
                return AreaMode(context, offer.id, self.prompt.blast)
            case Pointing.POWERS:
                return PowerListMode(context)
            case Pointing.READY:
                return ReadyMode(context)
            case Pointing.WALKS:
                return WalkMode(context)
        return LeaveMode(context)
