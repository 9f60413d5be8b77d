"""Hazards, triggers and hidden units in words."""

from game.rules import commands, events, referee
from game.rules.commands import Command
from game.rules.events import Event
from game.rules.state import State, Trigger
from game.words import rulings, terms
from game.words.powers import hazard_summary
from game.words.refusals import explain
from game.words.text import TextLine, Tone, line, muted, sentence, unit_name


def trigger_moment(trigger: Trigger) -> str:
    if trigger.zone is None:
        return f"As round {trigger.round} starts"
    who = f"one of {trigger.side}" if trigger.side else "anyone"
    since = f", from round {trigger.round}" if trigger.round > 1 else ""
    article = "" if trigger.zone[-1:].isdigit() else "the "
    return f"When {who} enters {article}{trigger.zone.replace('-', ' ')}{since}"


def tell_road(state: State, event: Event, command: Command | None) -> list[TextLine]:
    """The lines for one event, given the state just before it. None of them for any other kind."""
    match event:
        case events.Concealed(unit, False) if not isinstance(command, commands.GmHide):
            return [line(unit_name(state.unit(unit)), " is revealed", tone=Tone.STRONG)]
        case events.Halted(unit, target):
            return [line(f"{unit} comes upon {target}, and stops short", tone=Tone.WARNING)]
        case events.PatchLaid(patch):
            before = next((each for each in state.board.patches if each.number == patch.number), None)
            if before is None and state.endless and isinstance(command, commands.End | commands.GmEndless):
                # A leg brings several, and the board says what each does.
                x, y, _, _ = patch.areas[0]
                return [muted(f"{patch.hazard.name} at {x},{y}{', hidden' if patch.hidden else ''}")]
            if before is None or before.hidden != patch.hidden:
                news = f"Hidden {patch.hazard.name} is found" if before else patch.hazard.name
                named = [] if isinstance(command, commands.GmHazard) else [line(news, tone=Tone.STRONG)]
                summary = sentence(hazard_summary(patch.hazard))
                return [*named, *([muted(summary)] if summary else [])]
        case events.PatchGone(number):
            return [
                line(f"The {each.hazard.name} is gone")
                for each in state.board.patches
                if each.number == number
            ]
        case events.PatchMet(unit, name):
            return [line(f"{unit} is on the {name}", tone=Tone.WARNING)]
        case events.TriggerEnded(name, True):
            return [line(f"Trigger: {name}", tone=Tone.STRONG)]
        case events.LegLaid() if state.endless:
            return [line(f"The road runs on into leg {state.endless.legs + 1}", tone=Tone.STRONG)]
        case events.LeftBehind(unit, units):
            aboard = ", with all aboard" if len(units) > 1 else ""
            return [line(unit_name(units[0]), f" is left behind{aboard}", tone=Tone.WARNING)]
        case events.GoalSet(side, goal) if isinstance(command, commands.GmEndless):
            return [line(f"The goal of {side} is now: {terms.goal_text(goal)}")]
        case events.RoundLimitSet(None) if isinstance(command, commands.GmEndless):
            return [line("The round limit is lifted")]
        case events.Ruled(ruling, False):
            return [line(f"The game master {rulings.deed(ruling)}")]
        case events.Ruled(ruling, True):
            refused = referee.refusal(state, ruling)
            why = [muted(explain(refused))] if refused else []
            return [line(f"Not carried out: {rulings.order(ruling)}", tone=Tone.WARNING), *why]
    return []
