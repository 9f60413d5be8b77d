"""The card shown before a move: its cost, its checks and its exact odds."""

from textwrap import shorten

from game.rules import commands, referee
from game.rules.combat.attacks import AttackPlan
from game.rules.combat.hauling import PULL_FEET, HaulPlan, RightPlan
from game.rules.combat.shots import Shot
from game.rules.combat.stations import AnchorPlan, BlastPlan, FirePlan, Post
from game.rules.combat.wrestling import HelpPlan, WrestlePlan
from game.rules.commands import Command
from game.rules.danger.readied import friends_set_off_by
from game.rules.driving import helm
from game.rules.driving.course import handling
from game.rules.driving.helm import Use
from game.rules.driving.helm_moves import DrivePlan, SegmentPlan, SteerPlan
from game.rules.driving.malfunctions import FIXES
from game.rules.driving.mishaps import in_turn, mishap_odds
from game.rules.events import Mishap, Rule
from game.rules.game_master.hit_points import HealPlan
from game.rules.powers.readying import ReadyPlan
from game.rules.powers.reserves import slots_left, uses_left
from game.rules.powers.using import PowerPlan
from game.rules.refusal import Refusal
from game.rules.resolution import Cost, Plan
from game.rules.road.knowledge import known_to_actor
from game.rules.rolls.checks import Check
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import Mishaps, Odds, chance
from game.rules.space.walking import WalkPlan
from game.rules.state import State
from game.rules.turns import goals
from game.rules.turns.rounds import EndPlan, heat_check
from game.rules.units.crew import JumpPlan, TakePlan
from game.rules.units.designs import CLINGING
from game.rules.units.repairs import FixPlan
from game.rules.units.stat_block import Weapon
from game.rules.units.unit import Creature
from game.rules.values import replace
from game.words import rulings, terms
from game.words.card import COSTS, PROVISIONAL, Card, Section, Slice, mishap_bar
from game.words.discretion import known_hazard
from game.words.knowing import Knows, knows_all
from game.words.own_checks import is_open, meets_a_strangers_hazard
from game.words.powers import (
    attack_summary,
    boost_text,
    damage_text,
    level_name,
    payload_text,
    power_summary,
    readied_name,
)
from game.words.refusals import notice_of
from game.words.rolls import formula
from game.words.stakes import bare_stake_section, harm_bar, is_own, stake_section
from game.words.text import TextLine, Tone, Words, line, listed, percent, sentence
from game.words.titles import title

_MOST_HEALED = 10
_LONGEST_TEXT = 240


def describe(state: State, command: Command, knows: Knows = knows_all) -> Card:
    """The card for a command. One that is not allowed says why. No chance in it tells a stranger's number."""
    try:
        plan = referee.check(state, command)
    except Refusal as refusal:
        return Card(title(state, command), refusal=notice_of(refusal))
    state = state if isinstance(command, commands.GmCommand) else known_to_actor(state)
    odds = plan.odds(state)
    card = Card(title(state, command), [Section()])
    _add_terms(card, state, plan, command, knows)
    if isinstance(plan, DrivePlan):
        _add_slips(card, plan)
    elif is_open(state, odds, knows):
        _add_checks(card, state, plan, odds)
    else:
        _add_bare_checks(card, state, odds, knows)
    _add_friends_shots(card, state, plan, knows)
    rammer = plan.course.machine if isinstance(plan, DrivePlan) else None
    chooser = None if isinstance(command, commands.GmCommand) else state.actor
    has_own_rolls = all(knows(state.unit(check.by).side) for check in odds.checks)
    has_own_dcs = not meets_a_strangers_hazard(state, plan, knows)
    card.sections += [
        stake_section(state, stake, chooser, rammer)
        if has_own_rolls and has_own_dcs and knows(state.unit(stake.unit).side)
        else bare_stake_section(state, stake, chooser, knows)
        for stake in odds.stakes
    ]
    boosted = set[str]()
    for check in (*odds.checks, *(stake.save for stake in odds.stakes)):
        if check is None or not knows(state.unit(check.by).side):
            continue
        boosted |= {f"{each.name}: {boost_text(each)}." for each in check.boosts}
        if check.is_favoured:
            favour = next(each for each in state.unit(check.by).favours if each.roll is check.roll)
            gift = rulings.gift(favour.edge, favour.bonus)
            card.notes.append(line(f"The game master has given {check.by} {gift}."))
    card.notes[:0] = map(line, sorted(boosted))
    card.sections = [section for section in card.sections if section.rows or section.bar]
    return card


_EFFECTS: dict[type, str] = {
    commands.Dash: "Gives its speed again in movement, but no segment.",
    commands.Disengage: "Walking provokes no opportunity attacks this turn.",
    commands.Dodge: "Until its next turn: attacks on it have disadvantage, its DEX saves advantage.",
    commands.Load: "It stays loaded until it is fired.",
    commands.Pull: f"Brings the target up to {PULL_FEET} ft* nearer.",
    commands.Drag: "Brings the target alongside.*",
    commands.BreakLoose: "Parts the line.*",
    commands.ClearWreck: "Takes one wreck point off the rig.*",
    commands.Refuel: "Adds a gallon.",
    commands.GmTurn: "The turn in progress ends here.",
    commands.GmHitPoints: "This is not a hit: no threshold, mishap or crash follows.",
}


def _cost_text(cost: Cost) -> str:
    parts = [terms.RESOURCES[each] for each in cost.resources]
    if cost.feet:
        parts.append(f"{cost.feet} ft of movement")
    return sentence(" + ".join(parts)) or ("Nothing more" if cost.is_prepaid else "Nothing")


def speed_cost(state: State, cost: Cost) -> str:
    """The best band left to a rig's helmsman after paying for something else. Empty if none is lost."""
    rig = state.machines.get(state.turn.machine or "")
    if rig is None or not rig.is_rig or state.turn.halt:
        return ""
    spent = after = state.turn.spent
    for resource in cost.resources:
        after = after.paying(resource, Use.POWER)
    now, then = (helm.top_band(each, handling(state, rig)) for each in (spent, after))
    return f"{terms.BANDS[then]}, not {terms.BANDS[now]}" if then < now and not rig.is_inert else ""


def _mishap_notes(state: State, rig: str, mishaps: Mishaps) -> list[TextLine]:
    return [
        line(Words(f"{terms.MISHAPS[mishap][0]}: ", terms.MISHAPS[mishap][1]), f"{rig} {effect}.")
        for mishap, effect in terms.mishap_effects(state.rules).items()
        if mishaps[mishap]
    ]


def _add_terms(card: Card, state: State, plan: Plan, command: Command, knows: Knows) -> None:
    """What the move costs, and what it is made with."""
    rows, spent = card.sections[0].rows, state.turn.spent
    if not isinstance(command, commands.GmCommand):
        rows.append((COSTS, _cost_text(plan.cost(state))))
        if not isinstance(plan, DrivePlan | SegmentPlan | SteerPlan) and (
            slowed := speed_cost(state, plan.cost(state))
        ):
            rows.append(("Top speed then", slowed))
            card.sections[0].tones["Top speed then"] = Tone.WARNING
    match plan:
        case DrivePlan(course, lane, contacts):
            if met := [contact for each in contacts.values() for contact in each]:
                slam = course.machine.design.slam
                targets = listed(
                    [contact.target.name if contact.target else "the obstacle" for contact in met]
                )
                card.title = f"{slam.name}: {targets}" if slam else f"Ram {targets}"
                rows.append(("Travelled", f"{met[-1].feet} ft"))
            if course.machine.is_rig:
                rows.append(("Speed", terms.BANDS[lane.end.spent.band]))
            run_up = state.rules.ram_feet_per_die
            if met and course.machine.is_rig and met[0].feet < run_up:
                card.notes.append(line(f"Under {run_up} ft there are no ram dice, and no machine is harmed."))
            if lane.end.collision:
                card.notes.append(line(f"A collision: {course.machine.name} drives no further this turn."))
        case SegmentPlan(_, after):
            rows += [("Speed", terms.BANDS[after.band]), ("Opens", f"{after.feet} ft")]
            if spent.feet:
                card.notes.append(
                    line(f"The {spent.feet} ft left in the open segment are lost.", tone=Tone.WARNING)
                )
        case SteerPlan(machine, _, steering, check):
            card.title = f"{card.title} {terms.TURNS[steering.kind]}".rstrip()
            if steering.spent.feet and machine.is_rig:
                rows.append(("Then drives on", f"up to {steering.spent.feet} ft"))
            if check is None and machine.is_rig:
                rows.append(("Control check", "None"))
                only = (
                    "There is then no segment"
                    if spent.wobbling
                    else "The movement segment is then the only one"
                )
                card.notes.append(line(f"{only} this turn."))
        case HealPlan(units=units):
            rows += [(unit.name, f"{unit.hp} of {unit.max_hp} HP") for unit in units[:_MOST_HEALED]]
            if len(units) > _MOST_HEALED:
                rows.append((f"and {len(units) - _MOST_HEALED} more", ""))
        case AttackPlan(shot) | FirePlan(_, shot):
            _add_shot(card, shot)
        case BlastPlan(gun, weapon, saves=saves):
            if not saves:
                card.notes.append(line("Nothing in the area can be hurt.", tone=Tone.WARNING))
            _add_weapon(card, weapon, gun.crew.stats.proficiency_bonus)
        case PowerPlan():
            _add_power(card, plan)
        case ReadyPlan(power=power):
            card.notes.append(
                line("It goes off, for the reaction, at the first step that leaves the target so near.")
            )
            if power and power.is_a_spell:
                card.notes.append(
                    line("The spell is cast now, and holding it takes concentration.", tone=Tone.WARNING)
                )
        case EndPlan(creature=Creature(side=own)):
            for side, last_round in goals.countdowns(state).items():
                if side != own and last_round == state.round:
                    card.notes.append(
                        line(f"{terms.countdown_text(state, side, last_round)}.", tone=Tone.WARNING)
                    )
        case WrestlePlan(contest=None):
            rows.append(("Contest", "None: it cannot resist"))
        case HelpPlan(target=target, helps_steer=helps_steer):
            helm_note = (
                "A control check counts."
                if helps_steer
                else "A control check needs a fellow rider who can drive."
            )
            card.notes.append(line(f"{target.name} has advantage on the next check or attack. {helm_note}"))
        case AnchorPlan(_, tether):
            card.title = card.title.replace("Fire", "Anchor the line")
            card.notes.append(line(f"{tether.rig} cannot then move beyond {tether.length} ft of it.*"))
        case WalkPlan():
            for patch in plan.patches(state):
                hazard = known_hazard(state, patch, knows)
                card.notes.append(line(f"{hazard.name}: {payload_text(hazard.payload)}.", tone=Tone.WARNING))
            if plan.provoked:
                card.notes.append(
                    line("Leaving an enemy's reach provokes an attack. Disengage first to avoid it.")
                )
        case RightPlan(_, machine, None):
            needed = f"{machine.design.righting_crew}{terms.star(machine.design, 'righting_crew')}"
            rows.append(("Helpers this round", f"{plan.heaves(state)} of {needed}"))
        case FixPlan(malfunction=malfunction):
            rows.append(("Ability", FIXES[malfunction][1].upper()))
        case HaulPlan(contest=None):
            rows.append(("STR contest", "None: it does not resist"))
        case JumpPlan(check=Check()):
            card.notes.append(line("A failure lands it prone, with crash damage.*"))
        case TakePlan(machine=machine, hatch=Check()):
            star = terms.star(machine.design, "hatch_dc")
            card.notes.append(line(f"The hatch is held while anyone inside is up.{star}"))
    if isinstance(plan, JumpPlan) and plan.place == CLINGING:
        card.notes.append(line("It cannot get inside, so it clings on with no cover."))
    if isinstance(plan, FirePlan | BlastPlan):
        _add_heat(card, plan.gun)
    if effect := _EFFECTS.get(type(command)):
        card.notes.append(line(effect))
    if "*" in "".join([*map(str, card.notes), *(value for _, value in rows)]):
        card.notes.append(line(PROVISIONAL, tone=Tone.MUTED))


def _add_friends_shots(card: Card, state: State, plan: Plan, knows: Knows) -> None:
    """The enemy's are among the move's dangers."""
    if state.actor is None:
        return
    for _, holder, shot, there in friends_set_off_by(state, state.actor, plan):
        if readied := holder.readied:
            hits, what = shot.odds(there).success, readied_name(state, holder, readied)
            is_told = hits is not None and knows(there.unit(readied.target).side)
            odds = f": {percent(hits or 0)} to hit" if is_told else ""
            card.notes.append(
                line(f"{holder.name}'s {what} goes off at {readied.target}{odds}.", tone=Tone.GOOD)
            )


def _add_weapon(card: Card, weapon: Weapon, proficiency_bonus: int) -> None:
    card.notes.append(line(f"{sentence(weapon.name)}: {attack_summary(weapon, proficiency_bonus)}"))


def _add_power(card: Card, plan: PowerPlan) -> None:
    user, power, rows = plan.user, plan.power, card.sections[0].rows
    if power.takes_a_slot and plan.level:
        rows.append(("Slot", f"{level_name(plan.level)}, {slots_left(user)[plan.level - 1]} left"))
    elif power.uses:
        rows.append(("Uses left", str(uses_left(user, power))))
    if power.concentration and user.concentration:
        card.notes.append(line(f"This ends {user.name}'s {user.concentration}.", tone=Tone.WARNING))
    if plan.template and not (plan.reached or power.hazard) and power.is_played:
        card.notes.append(line("The area reaches nobody.", tone=Tone.WARNING))
    if len({shot.target.name for shot in plan.shots}) == 1:
        _add_shot(card, plan.shots[0])
    if not power.is_played:
        card.notes.append(
            line("The game spends its cost, and the game master rules on the rest.", tone=Tone.WARNING)
        )
    card.notes += [
        line(text)
        for text in (power_summary(user.stats, power, plan.level), shorten(power.text, _LONGEST_TEXT))
        if text
    ]


def _add_heat(card: Card, gun: Post) -> None:
    if gun.station.weapon and gun.station.weapon.overheats:
        risk = 1 - chance(heat_check(gun.machine, gun.station.id))
        card.sections[0].rows.append(("Overheats at round's end", percent(risk)))


def _add_shot(card: Card, shot: Shot) -> None:
    rows, cover = card.sections[0].rows, shot.covering.cover
    rows.append(("Range", f"{shot.feet} ft"))
    if cover:
        rows.append(("Cover", f"{sentence(terms.COVERS[cover].removesuffix(' cover'))}, +{cover.bonus} AC"))
        rows.append(("Cover from", terms.cover_source(shot.covering)))
    else:
        rows.append(("Cover", "None"))
    if shot.multiplier > 1:
        rows.append(("Against an object", f"damage × {shot.multiplier}"))
    for factor in shot.factors:
        edge = Words("Advantage: ", Tone.GOOD) if factor.helps else Words("Disadvantage: ", Tone.WARNING)
        card.notes.append(line(edge, f"{terms.FACTORS[factor]}."))
    if shot.is_sure_to_be_critical and not shot.weapon.tethers:
        card.notes.append(line("Any hit from within 5 ft is critical."))
    if shot.weapon.tethers:
        card.notes.append(line(f"A hit tethers it within {shot.weapon.longest} ft, and does no damage.*"))
    for effect in shot.extras:
        if effect.extra:
            card.notes.append(
                line(Words(f"{effect.name}: ", Tone.GOOD), f"+{damage_text(effect.extra)} on a hit.")
            )
    if not shot.weapon.is_a_power:
        _add_weapon(card, shot.weapon, shot.attacker.stats.proficiency_bonus)


def _add_slips(card: Card, plan: DrivePlan) -> None:
    """The hazards on a drive's way. What a ram at its end risks has a section of its own."""
    section, machine, slips = card.sections[0], plan.course.machine, plan.slips
    for step, patch, check in slips:
        section.rows.append(
            (f"{patch.hazard.name} at {plan.lane.feet(plan.lane.strides[step])} ft", formula(check))
        )
    if slips and machine.is_rig:
        mishaps = in_turn(mishap_odds(check) for _, _, check in slips)
        section.bar = mishap_bar(mishaps)
        card.notes += _mishap_notes(plan.course.state, machine.name, mishaps)
        card.notes.append(line("At Cruising a hazard calls for no check."))


def _add_bare_checks(card: Card, state: State, odds: Odds, knows: Knows) -> None:
    """What each side rolls, but not what it must beat."""
    for check in odds.checks:
        name = _CHECK_NAMES.get(check.rule) or terms.check_name(check.roll, check.rule)
        if knows(state.unit(check.by).side):
            card.sections[0].rows.append((name, formula(replace(check, dc=None))))
        else:
            card.sections[0].rows.append((f"{check.by} rolls", name))


def _add_checks(card: Card, state: State, plan: Plan, odds: Odds) -> None:
    section = card.sections[0]
    for check in odds.checks:
        name = _CHECK_NAMES.get(check.rule) or terms.check_name(check.roll, check.rule)
        if isinstance(plan, WalkPlan):
            name = f"{check.by} strikes"
        elif check.dc is None or odds.success is None:
            name = f"{check.by}, {name}"
        section.rows.append((name, formula(check)))
        if odds.success is None:
            section.rows.append(("Chance" if check.roll is Roll.ATTACK else "Passes", percent(chance(check))))
    if isinstance(plan, WalkPlan):
        section.tones["Chance"] = Tone.BAD
    if odds.success is None:
        return
    check = odds.checks[0]
    section.caption = (
        f"Roll {check.needs} or more" if check.needs and not any(each.die for each in check.boosts) else ""
    )
    if isinstance(plan, SteerPlan):
        section.bar = mishap_bar(odds.mishaps)
        if odds.mishaps[Mishap.ROLLOVER] and (crash := state.rules.crash(plan.machine.band)).count:
            section.rows.append(("Crash in a rollover", str(crash)))
        card.notes += _mishap_notes(state, plan.machine.name, odds.mishaps)
    elif isinstance(plan, AttackPlan | FirePlan) and is_own(state, state.actor, plan.shot.target):
        section.bar, section.caption = harm_bar("Hit", "Miss", odds.success, is_feared=True), ""
    else:
        good, bad = ("Hit", "Miss") if check.roll is Roll.ATTACK else ("Success", "Failure")
        section.bar = [Slice(good, odds.success, Tone.GOOD), Slice(bad, 1 - odds.success, Tone.MUTED)]


_CHECK_NAMES = {
    Rule.ATTACK: "Attack",
    Rule.JUMP: "DEX check",
    Rule.BREAK_LOOSE: "STR check",
    Rule.HATCH: "STR check",
    Rule.OVERHEAT: "heat check",
    Rule.GAME_MASTER: "Roll",
}
