"""Each event in words: the lines under a title in the log."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from game.rules import commands, events
from game.rules.combat.dying import kills_outright
from game.rules.commands import Command
from game.rules.driving.helm import TurnKind
from game.rules.events import Event, Mishap, Rule
from game.rules.rolls.dice import AMOUNTS, Roll
from game.rules.state import State
from game.rules.units.designs import CLINGING, Design
from game.rules.units.stats import Condition
from game.rules.units.unit import Creature, Machine, StationState
from game.words import rulings, terms
from game.words.discretion import tell_discreetly
from game.words.fates import cause_of
from game.words.knowing import Knows
from game.words.power_lines import tell_power
from game.words.powers import boost_text
from game.words.road import tell_road
from game.words.rolls import arithmetic, rule_behind
from game.words.text import Name, TextLine, Tone, line, listed, muted, plural, sentence, unit_name

Driving = events.SegmentCommitted | events.Drove

_PLACINGS = {
    Rule.RAM: "is pushed aside",
    Rule.DESTRUCTION: "is put out beside the wreck",
    Rule.ROLLED: "is thrown clear",
    Rule.TETHER: "is dragged by the line",
    Rule.PULL: "is pulled in",
    Rule.SALVAGE_ARM: "is dragged alongside",
    Rule.JUMP: "lands on the ground",
    Rule.GAME_MASTER: "is moved clear",
    Rule.TELEPORT: "vanishes, and appears again",
    Rule.FALL: "falls from the air",
    Rule.COLLAPSE: "ends up on the nearest ground",
}
_HARMS = {
    Rule.ROLLOVER: " in the crash",
    Rule.BREAKDOWN: " in the crash",
    Rule.JUMP: " in the fall",
    Rule.FALL: " in the fall",
    Rule.COLLAPSE: " in the fall",
    Rule.ROLLED: " as the vehicle rolls",
    Rule.SPIKES: " from the spikes",
}
"""For the hurts that are not the move's own blow."""
_UNSIGNED = {*AMOUNTS, Roll.BONUS, Roll.SKID, Roll.WEAPON} - {Roll.SPIKES}
"""The rolls whose captions need not say who made them."""


def tell(
    state: State, happened: Iterable[Event], command: Command | None, wobbles: Mapping[str, str], knows: Knows
) -> list[TextLine]:
    """The lines for some of a move's events. It applies them to the state as it goes.

    `wobbles` says what set a machine wobbling, where an earlier move did.
    """
    lines: list[TextLine] = []
    earlier: list[Event] = []
    for driving, run in groupby(happened, key=_is_driving):
        if driving:
            lines += _tell_drive(
                state, [each for each in run if isinstance(each, Driving)], "Drives on " if lines else ""
            )
            continue
        for event in run:
            vague = tell_discreetly(state, event, earlier, knows)
            match earlier[-1] if earlier else None, event:
                case _ if vague is not None:
                    lines += vague
                case events.Rolled(by=roller), events.Hurt() as hurt if not knows(state.unit(roller).side):
                    lines += _tell_hurt(state, hurt)
                case events.Rolled() as rolled, events.Hurt() as hurt if _is_whole(rolled, hurt):
                    lines[-1] = arithmetic(rolled, hurt.threshold)
                    lines += _tell_hurt(state, hurt, threshold_shown=True)
                case events.Rolled() as rolled, events.Hurt() as hurt if _is_doubled(rolled, hurt):
                    lines += [muted(f"Doubled against an object: {hurt.dealt}"), *_tell_hurt(state, hurt)]
                case events.Mishapped(), events.ConditionChanged():
                    pass  # The mishap's own line has told it.
                case _, events.ConditionChanged(unit, condition, on) if _is_news(event, command):
                    cause = cause_of(state.unit(unit), condition, earlier) if on else ""
                    verb = "knocked prone" if cause and condition is Condition.PRONE else ""
                    text = f"{unit} is {verb or terms.condition_text(condition, on)} {cause}".rstrip()
                    lines.append(line(text, tone=Tone.WARNING if on else Tone.GOOD))
                case _, events.HelmTurnBegan(machine, True):
                    cause = wobbles.get(machine, "a mishap")
                    effect = terms.WOBBLES[state.rules.wobble]
                    text = f"{machine} is wobbling from {cause}, and {effect} this turn"
                    lines.append(line(text, tone=Tone.WARNING))
                case events.Hurt(taken=taken), events.Rolled(Roll.MALFUNCTION, by=vehicle) as rolled:
                    lines += [
                        muted(f"{vehicle} · Malfunction table, for a hit of {taken}"),
                        arithmetic(rolled),
                    ]
                case _, events.Rolled(Roll.CHECK, dc=None) as rolled:
                    lines += _tell_roll(state, rolled) + _tell_resistance(rolled, earlier)
                case _:
                    lines += (
                        _tell_ruling(state, event, command)
                        or tell_power(state, event, command)
                        or tell_road(state, event, command)
                        or _tell(state, event, command)
                    )
            event.apply(state)
            earlier.append(event)
            command = event.ruling if isinstance(event, events.Ruled) else command
    return lines


def named(state: State, unit: str) -> Name:
    return unit_name(state.unit(unit))


def _tell_ruling(state: State, event: Event, command: Command | None) -> list[TextLine]:
    """What follows from the game master's word, beyond what its title says."""
    match event, command:
        case events.TakenBack(), _:
            return [muted("The last outcome is taken back")]
        case events.HitPointsChanged(unit, change, hp), commands.GmHitPoints() | commands.GmWreckPoints():
            return [muted(f"{unit} had {plural(hp - change, 'hit point')}")]
        case events.HitPointsChanged(unit, change, hp), _:
            return [line(f"{unit} regains {change}: HP {hp}/{state.unit(unit).max_hp}", tone=Tone.GOOD)]
        case events.FavoursChanged(unit, left), _ if not isinstance(command, commands.GmFavour):
            return [
                muted(f"{unit} has used {rulings.gift(each.edge, each.bonus)} from the game master")
                for each in state.unit(unit).favours
                if each not in left
            ]
        case events.ChangedSides(unit), commands.GmSide(target) if unit != target:
            return [muted(f"{unit} goes with {target}")]
        case events.GoalSet(side, goal), commands.GmPlayOn():
            return [muted(f"Now for {side}: {terms.goal_text(goal)}")]
        case events.RoundLimitSet(), commands.GmPlayOn():
            return [muted("The round limit is lifted")]
        case events.Queued(queue), commands.GmAdd(name) if name in state.creatures:
            when = "in this round" if name in queue else "from the next round"
            return [muted(f"Initiative {state.creatures[name].initiative}: acts {when}")]
    return []


def _tell(state: State, event: Event, command: Command | None) -> list[TextLine]:
    """The lines for one event, given the state just before it."""
    match event:
        case events.Rolled():
            return _tell_roll(state, event)
        case events.FailedOutright(roll, rule, by):
            name = sentence(rulings.ROLLS[roll]) if rule is Rule.GAME_MASTER else terms.check_name(roll, rule)
            return [muted(f"{by} · {name}"), line("Fails outright", tone=Tone.WARNING)]
        case events.Placed(rule=Rule.GAME_MASTER) if isinstance(command, commands.GmMove):
            return []
        case events.OrderSet(initiatives) if isinstance(command, commands.GmAdd | commands.GmInitiative):
            return []
        case events.OrderSet(initiatives):
            return [muted(", ".join(f"{name} {score}" for name, score in initiatives))]
        case events.Walked(cost=feet):
            return [muted(f"{feet} ft of movement")]
        case events.Turned(machine, _, to, TurnKind.CAREFUL):
            return [muted("Action + bonus action, no check")]
        case events.Turned(machine, _, to, None):
            return [line(f"{machine} ends facing {to.name}")]
        case events.Placed(unit, _, Rule.PUSH | Rule.SHOVE):
            return [line(f"{unit} {'goes overboard' if state.unit(unit).aboard else 'is pushed away'}")]
        case events.Placed(unit, _, rule):
            return [line(f"{unit} {_PLACINGS[rule]}")]
        case events.Seated(creature) if state.creatures[creature].is_down and isinstance(
            command, commands.Take
        ):
            return [muted(f"{creature} is down, and is moved aside")]
        case events.Seated(creature, machine, place):
            return [line(f"{creature} {_seating(state.machines[machine].design, place)}")]
        case events.Captured(machine, side):
            return [line(f"{machine} now belongs to {side}", tone=Tone.STRONG)]
        case events.Rammed(machine, target, feet, collision):
            # What a vehicle drives at may yet get clear.
            hits = "runs down" if state.machines[machine].is_rig else "bears down on"
            verb = "collides with" if collision else hits
            return [line(f"{machine} {verb} {target or 'an obstacle'} after {feet} ft", tone=Tone.STRONG)]
        case events.Attacked():
            return _tell_attack(event)
        case events.Hurt():
            return _tell_hurt(state, event)
        case events.Mishapped(machine, mishap, missed_by):
            name, tone = terms.MISHAPS[mishap]
            wobbles = "wobbles, and " if mishap is Mishap.WOBBLE else ""
            effect = f"{machine} {wobbles}{terms.mishap_effects(state.rules)[mishap]}"
            return [line(f"Missed by {missed_by}: {name}", tone=tone), line(effect)]
        case events.BrokeDown(machine, band):
            at = f" at {terms.BANDS[band]}" if band else ""
            return [line(f"{machine} has no hit points left, and breaks down{at}", tone=Tone.DIRE)]
        case events.WreckPointsChanged(machine, _, points):
            tone = Tone.BAD if event.change > 0 else Tone.GOOD
            return [
                line(f"{machine} has {points} of {plural(state.rules.wreck_limit, 'wreck point')}", tone=tone)
            ]
        case events.Malfunctioned(_, malfunction, took_effect, weapon):
            name = terms.malfunction_name(malfunction) + (f" ({weapon})" if weapon else "")
            effect = terms.CONDITION_EFFECTS[malfunction] if took_effect else "No further effect."
            return [line(name, tone=Tone.BAD), line(effect)]
        case events.Fixed(_, malfunction):
            return [line(f"{terms.malfunction_name(malfunction)} is fixed", tone=Tone.GOOD)]
        case events.Tethered(tether):
            held = f"tethers {tether.target} to {tether.rig}" if tether.target else f"anchors {tether.rig}"
            return [line(f"The line {held}, within {tether.length} ft", tone=Tone.STRONG)]
        case events.Untethered(tether, True):
            return [line(f"{tether.rig}'s line parts")]
        case events.StationChanged(machine, station, now):
            return _tell_station(state.machines[machine], station, now)
        case events.Heaved(machine, heaves, needed):
            mark = " (provisional)" if terms.star(state.machines[machine].design, "righting_crew") else ""
            return [muted(f"{heaves} of {plural(needed, 'creature')} needed this round{mark}")]
        case events.Refuelled(machine, fuel):
            return [muted(f"{machine} holds {plural(round(fuel, 2), 'gallon')}")]
    return []


def _seating(design: Design, place: str) -> str:
    if design.station(place):
        return f"takes the {terms.place_name(design, place)}"
    return "clings to the outside" if place == CLINGING else "rides as a passenger"


def _is_driving(event: Event) -> bool:
    return isinstance(event, Driving)


def _tell_drive(state: State, run: list[Driving], lead: str) -> list[TextLine]:
    """Such as: 60 + 60 = 120 ft, Fast; and what paid for its new segments. It applies the run."""
    legs = [event.feet for event in run if isinstance(event, events.Drove)]
    paid = [event for event in run if isinstance(event, events.SegmentCommitted)]
    for event in run:
        event.apply(state)
    band = state.machines[run[0].machine].band
    sum_of = f"{' + '.join(map(str, legs))} = " if len(legs) > 1 else ""
    told = ", ".join(
        filter(None, [f"{lead}{sum_of}{sum(legs)} ft" if legs else "", terms.BANDS[band] if band else ""])
    )
    payers = " + ".join(terms.RESOURCES[each.resource] for each in paid)
    if len(paid) > 1 or (paid and len(legs) > 1):
        return [muted(told), muted(sentence(payers))]
    return [muted(f"{told} · {payers}" if paid else told)]


def _tell_station(machine: Machine, place: str, now: StationState) -> list[TextLine]:
    station, before = machine.design.station(place), machine.station_state(place)
    if station is None or station.weapon is None:
        return []
    name, ammunition = f"{machine.name}'s {station.weapon.name}", station.weapon.ammunition
    if now.cooling > before.cooling:
        return [
            line(f"{name} has overheated, and misses the next {plural(now.cooling, 'round')}", tone=Tone.BAD)
        ]
    if before.cooling and not now.cooling:
        return [line(f"{name} has cooled", tone=Tone.GOOD)]
    if ammunition is not None and now.shots > before.shots:
        return [muted(f"{plural(ammunition - now.shots, 'shot')} left")]
    return []


def _is_whole(rolled: events.Rolled, hurt: events.Hurt) -> bool:
    """Whether a hit is just what the roll before it showed, so that one line can tell both."""
    is_unchanged = hurt.dealt == rolled.total and hurt.felt == rolled.total and not hurt.parts
    return is_unchanged and rolled.dc is None and hurt.rule is not Rule.COLLISION


def _is_doubled(rolled: events.Rolled, hurt: events.Hurt) -> bool:
    is_an_attacks = hurt.rule is Rule.ATTACK and rolled.roll is Roll.DAMAGE
    return is_an_attacks and hurt.dealt > 0 and hurt.dealt == 2 * rolled.total


def _is_news(event: events.ConditionChanged, command: Command | None) -> bool:
    """Mishaps, malfunctions and a creature's own moves already say what most conditions would."""
    if isinstance(command, commands.GmCondition):
        return event.condition is not command.condition and command.condition is not Condition.PRONE
    told = (Condition.PRONE, Condition.OVERTURNED, Condition.DESTROYED)
    return event.condition in told and not isinstance(command, commands.Stand)


def _tell_roll(state: State, rolled: events.Rolled) -> list[TextLine]:
    if rolled.rule is Rule.INITIATIVE:
        return [line(named(state, rolled.by), " ", *arithmetic(rolled).spans)]
    rule = rule_behind(rolled, state.rules)
    if rolled.rule is Rule.GAME_MASTER and rolled.dc is not None:
        rule = sentence(rulings.ROLLS[rolled.roll])
    own = rolled.by == state.turn.creature and rolled.roll is not Roll.SAVE
    own = own or rolled.roll in _UNSIGNED
    caption = [muted(rule if own else f"{rolled.by} · {rule}")] if rule else []
    boosts = [f"{each.name}: {boost_text(each)}" for each in rolled.boosts if not each.die]
    return [*caption, *map(muted, boosts), arithmetic(rolled)]


def _tell_resistance(rolled: events.Rolled, earlier: list[Event]) -> list[TextLine]:
    """The end of a contest that changes nothing. One that is won is told by what follows."""
    match [each for each in earlier if isinstance(each, events.Rolled) and each.roll is Roll.CHECK]:
        case [first] if first.dc is None and first.total <= rolled.total:
            return [line(f"{rolled.by} holds firm", tone=Tone.STRONG)]
    return []


def _tell_attack(attack: events.Attacked) -> list[TextLine]:
    facts = (
        [f"Opportunity attack by {attack.attacker}", attack.weapon] if attack.opportunity else [attack.weapon]
    )
    if cover := attack.covering.cover:
        facts.append(f"{terms.COVERS[cover]} (+{cover.bonus}) from {terms.cover_source(attack.covering)}")
    for edge, helps in (("advantage", True), ("disadvantage", False)):
        if factors := [terms.FACTORS[factor] for factor in attack.factors if factor.helps == helps]:
            facts.append(f"{edge}: {listed(factors)}")
    return [muted(sentence(fact)) for fact in facts]


def _tell_hurt(state: State, hurt: events.Hurt, threshold_shown: bool = False) -> list[TextLine]:
    unit, lines = state.unit(hurt.unit), []
    if hurt.rule is Rule.COLLISION:
        plated = state.machines[hurt.unit].design.halves_self_damage
        lines.append(muted(f"Self-damage: {'¼' if plated else '½'} of the ram dice = {hurt.dealt}"))
    parts = hurt.parts or ((hurt.damage_type, hurt.dealt, hurt.felt),)
    immunities = unit.defences.against_nonmagical().immunities
    for kind, dealt, felt in parts:
        if kind in immunities and not felt:
            lines.append(line(f"{hurt.unit} is immune to {kind} damage", tone=Tone.STRONG))
        elif felt != dealt:
            lines.append(
                muted(f"{'Resistant' if felt < dealt else 'Vulnerable'} to {kind}: {dealt} becomes {felt}")
            )
    if not hurt.felt and all(kind in immunities for kind, _, _ in parts):
        return lines
    if hurt.parts:
        lines.append(muted(" + ".join(f"{felt} {kind}" for kind, _, felt in parts) + f" = {hurt.felt}"))
    if hurt.absorbed:
        lines.append(muted(f"Temporary hit points take {hurt.absorbed}"))
    if hurt.threshold and not threshold_shown:
        lines.append(muted(f"{hurt.unit}: {hurt.felt} vs threshold {hurt.threshold}"))
    if hurt.felt < hurt.threshold:
        return [*lines, line("Below threshold: no damage", tone=Tone.STRONG)]
    lost, down = hurt.taken - hurt.absorbed, ""
    if isinstance(unit, Creature) and unit.hp and not hurt.hp:
        down = (
            " and is dying" if unit.stats.death_saves and not kills_outright(unit, lost) else " and is down"
        )
    told = f"{hurt.unit} takes {lost}{_HARMS.get(hurt.rule, '')}{down}: HP {hurt.hp}/{unit.max_hp}"
    return [*lines, line(told, tone=Tone.DIRE if down else Tone.STRONG)]
