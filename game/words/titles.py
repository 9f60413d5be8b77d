"""The name of a move, as a button or a card gives it."""

from game.rules import commands
from game.rules.commands import Command
from game.rules.state import State
from game.words import rulings, terms
from game.words.powers import power_name, readied_text
from game.words.text import listed, sentence

_TITLES: dict[type, str] = {
    commands.Drive: "Drive",
    commands.Ram: "Ram",
    commands.Walk: "Walk",
    commands.Dash: "Dash",
    commands.Disengage: "Disengage",
    commands.Dodge: "Dodge",
    commands.Grapple: "Grapple",
    commands.Help: "Help",
    commands.Stabilise: "Stabilise",
    commands.Escape: "Escape",
    commands.Load: "Load",
    commands.Drag: "Drag",
    commands.Right: "Right",
    commands.Refuel: "Refuel",
    commands.Segment: "Commit a segment",
    commands.Stand: "Stand up",
    commands.Leave: "Get off",
    commands.Pull: "Pull the line",
    commands.Release: "Release the line",
    commands.BreakLoose: "Break loose",
    commands.Pry: "Pry the door",
    commands.ClearWreck: "Clear a wreck point",
    commands.End: "End turn",
}


def title(state: State, command: Command) -> str:
    """It serves for a command that the rules would refuse, too."""
    match command:
        case commands.Drive(feet) | commands.Ram(feet):
            return f"{_TITLES[type(command)]} {feet} ft"
        case commands.Steer(degrees):
            return f"Turn {terms.turn_name(degrees)}"
        case commands.Attack(target, weapon):
            return f"{sentence(weapon)} at {target}" if weapon else f"Attack {target}"
        case commands.Fire(target):
            return f"Fire at {target}"
        case commands.FireAt((x, y)):
            return f"Fire at {x},{y}"
        case commands.UsePower(power, targets):
            name = power_name(state.actor, power)
            return f"{name} on {listed(list(dict.fromkeys(targets)))}" if targets else name
        case commands.Ready(readied):
            return f"Ready {readied_text(state, state.actor, readied)}" if state.actor else "Ready"
        case commands.Shove(target, prone):
            return f"Shove {target}{' prone' if prone else ''}"
        case commands.Take(place):
            ride = state.ride(state.actor) if state.actor else None
            known = ride and ride.design.station(place)
            return f"Take {terms.place_name(ride.design, place) if ride and known else terms.label(place)}"
        case commands.Embark(machine):
            return f"Board {machine}"
        case (
            commands.Drag(target)
            | commands.Right(target)
            | commands.Grapple(target)
            | commands.Help(target)
            | commands.Stabilise(target)
        ):
            return f"{_TITLES[type(command)]} {target}"
        case commands.UseDoor(_, close):
            return f"{'Close' if close else 'Open'} the door"
        case commands.Fix(malfunction):
            return f"Fix {terms.malfunction_name(malfunction)}"
    if isinstance(command, commands.GmCommand):
        return rulings.order(command)
    return _TITLES[type(command)]
