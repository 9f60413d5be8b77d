"""The game master's moves in words: as an order on a card, and as a line in the log."""

from game.rules import commands
from game.rules.commands import GmCommand, Masonry, TriggerOrder
from game.rules.rolls.dice import Edge, Favour, Roll, RollKey
from game.rules.space.bearing import EDGE_NAMES
from game.rules.space.grid import Box
from game.rules.space.templates import Template
from game.rules.units.players import Player
from game.words import terms
from game.words.text import listed, plural, signed

ROLLS = {
    Roll.INITIATIVE: "initiative",
    Roll.CONTROL: "control check",
    Roll.MISHAP: "mishap check",
    Roll.SKID: "skid direction",
    Roll.SAVE: "saving throw",
    Roll.RAM: "ram damage",
    Roll.RAM_PLATE: "Ram Plate damage",
    Roll.SPIKES: "Spikes damage",
    Roll.CRASH: "crash damage",
    Roll.ATTACK: "attack roll",
    Roll.DAMAGE: "damage",
    Roll.OVERHEAT: "heat check",
    Roll.MALFUNCTION: "malfunction",
    Roll.WEAPON: "Damaged Weapon",
    Roll.LANDING: "landing",
    Roll.ENGINE: "Engine Trouble roll",
    Roll.FIX: "fix check",
    Roll.REPAIR: "repair",
    Roll.CHECK: "ability check",
    Roll.HEAL: "healing",
    Roll.EXTRA: "further damage",
    Roll.BONUS: "bonus die",
    Roll.RECHARGE: "recharge",
    Roll.CONCENTRATION: "concentration save",
    Roll.DEATH: "death save",
}
_MASONRY = {
    Masonry.WALL: ("add", "a wall"),
    Masonry.DOOR: ("put", "a closed door"),
    Masonry.OPEN: ("put", "an open door"),
    Masonry.BREAK: ("break", "the wall"),
}


def deed(command: GmCommand) -> str:
    """What follows "The game master"."""
    verb, rest = _phrase(command)
    return f"{verb}s {rest}"


def order(command: GmCommand) -> str:
    verb, rest = _phrase(command)
    return f"{verb.capitalize()} {rest}"


def roll_name(key: RollKey) -> str:
    return f"{key.by}'s {ROLLS[key.roll]}" + (f" no. {key.occurrence + 1}" if key.occurrence else "")


def gift(edge: Edge | None, bonus: int) -> str:
    """Such as: advantage and +2."""
    return " and ".join(filter(None, [edge, signed(bonus) if bonus else None])) or "nothing"


def favour_text(favour: Favour) -> str:
    return f"{gift(favour.edge, favour.bonus)} on the next {ROLLS[favour.roll]}"


def _place(target: str | Template, spared: tuple[str, ...]) -> str:
    if isinstance(target, str):
        return target
    (x, y), aimed = target.corner, target.area.shape.is_aimed
    area = f"a {target.area.feet}-ft {target.area.shape} {'from' if aimed else 'at'} {x},{y}"
    names = [*spared[:2], f"{len(spared) - 2} more"] if len(spared) > 3 else list(spared)
    return area + (f", sparing {listed(names)}" if spared else "")


def _ground(areas: tuple[Box, ...]) -> str:
    x, y, _, _ = areas[0] if areas else Box(0, 0, 0, 0)
    return f"{plural(sum(each.width * each.height for each in areas), 'square')} at {x},{y}"


def _phrase(command: GmCommand) -> tuple[str, str]:
    """A verb that takes a plain -s, and the rest."""
    match command:
        case commands.GmDamage(target, amount, kind, save, spared):
            saving = (
                f" ({save.ability.upper()} {save.dc} {'halves' if save.halves else 'negates'})"
                if save
                else ""
            )
            return "deal", f"{amount} {kind} to {_place(target, spared)}{saving}"
        case commands.GmHeal(target, amount, spared):
            return "restore", f"{amount} hit points to {_place(target, spared)}"
        case commands.GmTemp(creature, temp_hp):
            return "give", f"{creature} {plural(temp_hp, 'temporary hit point')}"
        case commands.GmEffect(target, effect):
            return "put", f"{effect.name} on {target}"
        case commands.GmEndEffect(target, effect):
            return "take", f"{terms.label(effect)} off {target}"
        case commands.GmRest(rest, creature):
            return "give", f"{creature or 'everyone'} a {rest} rest"
        case commands.GmCheck(target, ability, dc, is_save, skill):
            tested = terms.label(skill) if skill else ability.upper()
            return "call", f"for a DC {dc} {tested} {'save' if is_save else 'check'} by {target}"
        case commands.GmHandling(vehicle, dc):
            return "call", f"for a DC {dc} handling check by {vehicle}"
        case commands.GmCondition(target, condition, on):
            return "rule", f"that {target} is {terms.condition_text(condition, on)}"
        case commands.GmPlayer(who, player, style):
            return "hand", f"{who} to {f'the computer, {style}' if player is Player.COMPUTER else 'a person'}"
        case commands.GmStrength(side, strength):
            return "set", f"the computer's strength for {side}: {strength}"
        case commands.GmDice(side, real):
            whose = side or "those with no side"
            return ("give", f"{whose} real dice") if real else ("let", f"the game roll for {whose}")
        case commands.GmMove(target, (x, y), facing):
            return "move", f"{target} to {x},{y}" + ("" if facing is None else f", facing {facing.name}")
        case commands.GmMove(target, _, facing):
            return "turn", target + ("" if facing is None else f" to face {facing.name}")
        case commands.GmSeat(creature, machine):
            return "put", f"{creature} aboard {machine}"
        case commands.GmHitPoints(target, hp):
            return "set", f"{target} to {plural(hp, 'hit point')}"
        case commands.GmWreckPoints(machine, points):
            return "set", f"{machine} to {plural(points, 'wreck point')}"
        case commands.GmSide(target, side):
            return "put", f"{target} on {f'the side of {side}' if side else 'no side'}"
        case commands.GmInitiative(creature, score):
            return "set", f"{creature}'s initiative to {score}"
        case commands.GmTurn(creature):
            return "give", f"{creature} a whole turn now"
        case commands.GmAdd(name, side=side):
            return "add", name + (f" to {side}" if side else "")
        case commands.GmRemove(target, with_riders):
            return "remove", target + (" and all aboard" if with_riders else "")
        case commands.GmHide(target, hidden):
            return "hide" if hidden else "reveal", target
        case commands.GmPaint(terrain, areas):
            return "turn", f"{_ground(areas)} into {terrain.label}"
        case commands.GmBuild(masonry, (x, y), (to_x, to_y)):
            verb, what = _MASONRY[masonry]
            return verb, f"{what} from {x:g},{y:g} to {to_x:g},{to_y:g}"
        case commands.GmHazard(hazard, areas, rounds, hidden):
            span = f", for {plural(rounds, 'round')}" if rounds else ""
            return "hide" if hidden else "put", f"{hazard.name} on {_ground(areas)}{span}"
        case commands.GmClear(areas):
            return "clear", f"the hazards from {_ground(areas)}"
        case commands.GmTrigger(trigger, order, rounds):
            return order.value, f"“{trigger}”" + (
                f" by {plural(rounds, 'round')}" if order is TriggerOrder.DELAY else ""
            )
        case commands.GmFavour(target, favour) if favour.edge or favour.bonus:
            return "give", f"{target} {favour_text(favour)}"
        case commands.GmFavour(target, favour):
            return "leave", f"{target}'s next {ROLLS[favour.roll]} as it was"
        case commands.GmEndless(edge):
            return "let", f"the road run on to the {EDGE_NAMES.get(edge, edge.name)}"
        case commands.GmEnd(winner):
            return "end", f"the game in {f'a win for {winner}' if winner else 'a draw'}"
        case commands.GmGoal(side, goal):
            return "set", f"the goal of {side}: {terms.goal_text(goal)}"
        case commands.GmRoundLimit(rounds):
            return (
                ("set", f"the limit to {plural(rounds, 'round')}") if rounds else ("lift", "the round limit")
            )
        case commands.GmPlayOn():
            return "play", "on"
        case commands.GmReroll(key):
            return "re-roll", roll_name(key)
        case commands.GmAdjust(key, edge, bonus):
            return "give", f"{gift(edge, bonus)} to {roll_name(key)}"
        case commands.GmPick(vehicle, station):
            return "pick", f"{vehicle}'s {terms.label(station)} as the Damaged Weapon"
