"""The rules sheet. Its numbers are read from the rules and from the designs in play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.rules.combat import hauling
from game.rules.combat.damage import COLLAPSE_DICE
from game.rules.combat.dying import DEATH_SAVE_DC, DEATH_SAVES
from game.rules.combat.wrestling import HELP_FEET
from game.rules.driving import malfunctions, mishaps
from game.rules.driving.control import MALFUNCTION_MISS
from game.rules.driving.helm import TURNS
from game.rules.house_rules import ControlCheck, HouseRules, RamOverturns
from game.rules.powers.aftermath import FALL_DICE
from game.rules.powers.effects import LEAST_CONCENTRATION_DC
from game.rules.space.grid import SQUARE_FEET, Diagonals
from game.rules.space.terrain import LOOSE, WET, Terrain
from game.rules.turns import rounds
from game.rules.units import crew
from game.rules.units.designs import Component, Design
from game.rules.units.stats import Cover
from game.rules.units.unit import Band
from game.words import terms
from game.words.text import listed, sentence, signed
from game.words.topics import Topic
from game.words.turning_sequence import band_rows, misses

Table = list[list[str]]
"""Its first row is its headings."""
Part = str | Table

_OVERTURNING = {
    RamOverturns.FAILED_SAVE: "That overturns a machine, and floors its riders.",
    RamOverturns.PAST_THRESHOLD: "That overturns a machine and floors its riders, if it took damage.",
    RamOverturns.NEVER: "A machine is not overturned by that.",
}


@dataclass(frozen=True, slots=True)
class Stock:
    """What the catalogue and the house rules have to say."""

    frames: Sequence[Design]
    components: Sequence[Component]
    vehicles: Sequence[Design]
    rules: HouseRules

    @property
    def drift(self) -> Component | None:
        return next((part for part in self.components if part.drift_dc), None)


def section(topic: Topic, stock: Stock) -> list[Part]:
    return _SECTIONS[topic](stock)


def angles() -> str:
    return listed([f"{degrees}°" for degrees in TURNS if degrees > 0], "or")


def crash_text(rules: HouseRules, band: Band) -> str:
    dice = rules.crash(band)
    return str(dice) if dice.count else "0"


def _by_design(designs: Sequence[Design], columns: dict[str, Callable[[Design], object]]) -> Table:
    rows = ([design.name, *(str(read(design)) for read in columns.values())] for design in designs)
    return [["", *columns], *rows]


def _turning(stock: Stock) -> list[Part]:
    rows = [
        [terms.BANDS[each.band], each.cost, f"DC {each.dc}" if each.dc else "None"]
        for each in band_rows(stock.rules)
    ]
    if drift := stock.drift:
        last = band_rows(stock.rules, drift.drift_dc)[-1]
        rows.append([f"{terms.BANDS[last.band]}, with a {drift.name}", last.cost, f"DC {last.dc}"])
    left = "driven the new way" if stock.rules.turn_mid_segment else "lost"
    return [
        f"A rig turns once in a helm turn, by {angles()}, anywhere along a segment. The feet left in that "
        f"segment are {left}. Its band at that instant sets the price.",
        [["Band", "The turn costs", "Control check"], *rows],
        "Order matters. Once the bonus action has bought a segment there is no careful turn, and once the "
        "action is spent, on anything, there is no turn at Fast either.",
    ]


def _segments(stock: Stock) -> list[Part]:
    return [
        "The helmsman's movement, bonus action and action can each buy one segment, in any order. A segment "
        "is the rig's speed in feet, straight ahead. You may stop short, but buying the next one gives up "
        "what was left.",
        [
            ["Segments this turn", "Band", "Crash damage"],
            *([f"{band:d}", terms.BANDS[band], crash_text(stock.rules, band)] for band in Band if band),
        ],
        _by_design(
            stock.frames,
            {"Feet a segment": lambda each: each.speed, "Passengers": lambda each: each.passenger_slots},
        ),
        "A rig with too many passengers is overloaded. Its bonus action buys no segment, so Fast is its "
        "best, and getting there takes the action that a turn would need.",
        "Driving a rig takes proficiency with land vehicles. A rig has one helm turn a round, and keeps its "
        "band until the next begins.",
    ]


def _mishaps(stock: Stock) -> list[Part]:
    rules, effects = stock.rules, terms.mishap_effects(stock.rules)
    added = (
        "rig's DEX modifier + the helmsman's"
        if rules.control_check is ControlCheck.RIG
        else "helmsman's DEX modifier +"
    )
    return [
        f"A control check is d20 + the {added} proficiency bonus. The rig turns whether or "
        f"not it passes. A heavy hit calls for a DC {rules.mishap_dc} check too, with the rig's own DEX.",
        [
            ["Missed by", "Mishap", "The rig"],
            *([by, terms.MISHAPS[each][0], effects[each]] for each, by in misses(rules).items()),
        ],
        "After a wobble the rig may finish its open segment. A skid ends its driving at once, and riders "
        f"make a DC {mishaps.SKID_SAVE_DC} DEX save or fall prone. In a rollover the rig and its riders "
        "take the crash damage of its band.",
        "An overturned rig stays put until enough creatures beside it spend their actions in one round.",
        _by_design(stock.frames, {"Creatures to right it (provisional)": lambda each: each.righting_crew}),
    ]


def _ramming(stock: Stock) -> list[Part]:
    rules = stock.rules
    return [
        f"A ram costs no action. It deals 1d6 for each full {rules.ram_feet_per_die} ft that the rig "
        f"has travelled this turn, up to {rules.max_ram_dice}d6. With less run-up it harms no machine, "
        "and cannot end in a collision.",
        f"The target makes a DC {rules.ram_save_dc} DEX save for half. If it fails and is no bigger than "
        f"the rig it falls prone. {_OVERTURNING[rules.ram_overturns]}",
        [
            ["The target is", "The rig"],
            ["Smaller", "drives on unhurt, and pushes it out of the lane"],
            ["As big, bigger or solid", "stops for this turn, and takes half the ram dice itself"],
        ],
        "That self-damage meets the rig's thresholds like any other hit.",
    ]


def _damage(stock: Stock) -> list[Part]:
    return [
        "A hit below a machine's damage threshold does nothing, and any other counts in full. One that also "
        f"meets a rig's mishap threshold calls for a DC {stock.rules.mishap_dc} check with the rig's DEX.",
        _by_design(
            stock.frames,
            {
                "Hit points": lambda each: each.hp,
                "Damage threshold": lambda each: each.damage_threshold,
                "Mishap threshold": lambda each: each.mishap_threshold,
            },
        ),
        "At 0 HP a rig breaks down: it stops and its stations go dead. Its riders take the crash damage of "
        f"its band, and make a DC {mishaps.BREAKDOWN_SAVE_DC} DEX save or fall prone.",
        "From then on each hit that meets the damage threshold is a wreck point, and "
        f"it is destroyed at {stock.rules.wreck_limit}. A Machinist can clear one with an action.",
    ]


def _attacks(stock: Stock) -> list[Part]:
    return [
        "An attacker picks the hull or a rider. The hull has its AC and its damage threshold. A rider has "
        "no threshold, but adds the cover of its place.",
        [
            ["Cover", "AC and DEX saves"],
            *(
                [
                    sentence(terms.COVERS[cover]),
                    "Cannot be targeted" if cover is Cover.TOTAL else signed(cover.bonus),
                ]
                for cover in Cover
                if cover
            ),
        ],
        _by_design(
            [*stock.frames, *stock.vehicles],
            {"AC": lambda each: each.ac, "Passengers have": lambda each: terms.COVERS[each.interior_cover]},
        ),
        "A weapon that deals double damage to objects does so to siege weapons, "
        f"{'and' if stock.rules.machines_are_objects else 'but not'} to rigs and vehicles.",
        "Walls, low obstacles and other units give cover too, and only the best counts. Long range, or an "
        "enemy next to the shooter, gives disadvantage. An area weapon is aimed at a grid corner in sight, "
        "and all that it covers make a DEX save for half.",
    ]


def _powers(stock: Stock) -> list[Part]:
    return [
        "A spell, a breath or a feature spends the same action, bonus action or reaction as anything else, "
        "so a helmsman who casts has that much less for segments and turns. No power adds a segment.",
        "One that deals damage may aim at a hull. Each dart or ray meets the threshold alone, and one hit's "
        "kinds of damage meet it together.",
        "A control check is a DEX check. Guidance counts, and so does Help from a fellow rider who can "
        "drive. Bless does not.",
        f"Damage calls for a CON save to keep concentration, at DC {LEAST_CONCENTRATION_DC} or half the "
        "damage.",
        f"A character at 0 HP is dying, and its turn is a DC {DEATH_SAVE_DC} death save. {DEATH_SAVES} "
        f"passes make it stable, {DEATH_SAVES} failures kill it, and any healing brings it round.",
        "A flier ignores terrain, and machines pass under it. Knocked from the air, it lands prone for "
        f"{FALL_DICE} (provisional).",
    ]


def _reactions(stock: Stock) -> list[Part]:
    return [
        "Ready holds an attack, a station's shot or a one-action power until the creature's next turn. It "
        "goes off, for the reaction, at the first step of anybody's move that leaves the target near "
        "enough and in the open. The move then goes on if it can.",
        "A person is asked before any other reaction is spent. Odds leave reactions out.",
        "Shove and Grapple pit Athletics against Athletics or Acrobatics, in place of one attack. A shove "
        "puts a passenger or a clinger overboard, with the crash damage of the band. Anyone at a station "
        "is only knocked prone.",
        f"Help gives a creature within {HELP_FEET} ft advantage on its next check or attack.",
    ]


def _road(stock: Stock) -> list[Part]:
    return [
        "A hazard with a DC calls for a control check, once a turn, at the first step by which a rig at Fast "
        "or above newly covers it. After a wobble there, the rig may still commit segments. A vehicle "
        "makes a handling check at any speed.",
        "A creature on foot suffers a hazard when it enters or starts its turn there, once a turn. Nothing "
        "can be aimed through one that blocks sight, except from 5 ft.",
        "A hidden unit is revealed by acting on an enemy, by taking damage, or by coming next to an enemy "
        "with no wall between. An enemy that comes upon it stops there, with the rest of its feet still "
        "open.",
        "A unit on ground that turns solid or falls away goes to the nearest free ground. If none of its "
        f"squares is left, it and its riders take {COLLAPSE_DICE} bludgeoning (provisional), and it is "
        "overturned or prone.",
    ]


def _crew(stock: Stock) -> list[Part]:
    return [
        "Machines take no turns: their riders, who are Medium or smaller, work them. A station is used once "
        "a round, with an action. Loading and firing are separate actions.",
        _by_design(
            [*stock.frames, *stock.vehicles],
            {"Crew": lambda each: each.crew_slots, "Passengers": lambda each: each.passenger_slots},
        ),
        "Changing place, once a turn, takes half a creature's speed, as do boarding and getting off. Jumping "
        f"on or off at Fast or Full Tilt needs a DC {crew.JUMP_DC} DEX check (provisional); a miss "
        "means crash damage.",
        "A weapon that heats is tested at the end of each round in which it fired, and more harshly for each "
        f"round in a row. If it overheats it misses {rounds.COOLING_ROUNDS} rounds.",
    ]


def _rigs(stock: Stock) -> list[Part]:
    return [
        _by_design(
            stock.frames,
            {
                "Size": lambda each: each.size.name.title(),
                "AC": lambda each: each.ac,
                "Hit points": lambda each: each.hp,
                "Feet a segment": lambda each: each.speed,
            },
        ),
        [
            ["Component", "Slots", "Effect"],
            *([part.name, str(part.slots), terms.component_summary(part)] for part in stock.components),
        ],
        "* Provisional: the rulebooks give no such number.",
    ]


def _lines(stock: Stock) -> list[Part]:
    return [
        "A Grapple Rig's hit does no damage, but ties the target to the rig. The bigger end tows the "
        "smaller; otherwise the line stops whoever moves. Aimed at a wall, it anchors the rig. A line "
        "on a rider just comes free.",
        f"An action and a won STR contest pull a target no bigger than the rig {hauling.PULL_FEET} ft "
        f"closer. Letting go is free. Breaking loose takes an action and a DC {hauling.BREAK_LOOSE_DC} STR "
        "check. Both numbers are provisional.",
        "With an action, a Salvage Arm drags something smaller alongside after a STR contest, opens a door, "
        "or rights a machine no bigger than its own.",
    ]


def _vehicles(stock: Stock) -> list[Part]:
    def slam(vehicle: Design) -> str:
        slam = vehicle.slam
        return f"{slam.largest.name.title()}: DC {slam.dc}, {slam.damage}" if slam else "Nothing"

    return [
        "A vehicle has no segments, bands or control checks. The helm's action drives it up to its speed, "
        "turning as often as you like, for as long as its fuel lasts.",
        _by_design(
            stock.vehicles,
            {
                "Speed": lambda each: f"{each.speed} ft",
                "Hit points": lambda each: each.hp,
                "Damage threshold": lambda each: each.damage_threshold,
                "Malfunction score": lambda each: each.malfunction_score,
                "Drives over, up to": slam,
            },
        ),
        "It does not ram. What it drives over makes a DEX save at each pass, or takes the damage and falls "
        f"prone. {_OVERTURNING[stock.rules.ram_overturns]}",
        "An enemy who boards clings outside while anyone inside is up, and the hull is total cover both "
        "ways. Forcing the hatch takes an action and a STR check.",
        _by_design(
            stock.vehicles, {"Hatch DC": lambda each: f"{each.hatch_dc}{terms.star(each, 'hatch_dc')}"}
        ),
    ]


def _malfunctions(stock: Stock) -> list[Part]:
    rows = []
    for each in dict.fromkeys(malfunctions.TABLE):
        faces = [face for face, struck in enumerate(malfunctions.TABLE, 1) if struck is each]
        fix = malfunctions.FIXES.get(each)
        rows.append(
            [
                "–".join(map(str, dict.fromkeys((faces[0], faces[-1])))),
                terms.malfunction_name(each),
                terms.CONDITION_EFFECTS[each],
                f"DC {fix[0]} {fix[1].name}" if fix else "None",
            ]
        )
    return [
        "A vehicle rolls on this table when a hit meets its malfunction score, or when it misses a handling "
        f"check by {MALFUNCTION_MISS} or more.",
        [[f"d{len(malfunctions.TABLE)}", "Malfunction", "Effect", "Fix"], *rows],
        "A fix is an action, by someone aboard or alongside who carries smith's or tinker's tools. It has "
        "disadvantage if the vehicle has moved this round.",
    ]


def _board(stock: Stock) -> list[Part]:
    def named(*terrains: Terrain) -> str:
        return sentence(", ".join(each.label for each in Terrain if each in terrains))

    diagonal = (
        "every second diagonal step is twice that"
        if stock.rules.diagonals is not Diagonals.EVEN
        else "so is a diagonal step"
    )
    return [
        f"A square is {SQUARE_FEET} ft, and {diagonal}. "
        "A step that covers any new square of difficult ground costs double.",
        [
            ["Terrain", "Machines", "On foot"],
            [named(Terrain.GROUND, Terrain.ROAD), "Clear", "Clear"],
            [named(*LOOSE), "Difficult, except on All-Terrain Treads", "Difficult"],
            [named(*WET), "Difficult", "Difficult"],
            [named(Terrain.LOW_OBSTACLE), "Solid", "Difficult"],
            [named(Terrain.WALL), "Solid", "Solid"],
            [named(Terrain.CHASM), "No entry", "No entry"],
        ],
        "A closed door is a wall. A creature on foot opens or closes one beside it for nothing, unless "
        "something stands in the doorway.",
    ]


def _rounds(stock: Stock) -> list[Part]:
    return [
        "Creatures act in order of initiative, as in 5e. Each has its movement, one bonus action and one "
        "action, and can spend each once. Standing up takes half its speed. At 0 HP it is down.",
        "A side wins when every enemy creature is down, or when it meets its goal: reaching a zone, "
        "disabling every enemy machine, holding a lead at a round's end, or surviving so many rounds.",
        "A machine is running while it is upright, above 0 HP and has a rider of its side who can drive it. "
        "It is disabled at 0 HP, or once it has not run for a whole round: its crew has that long.",
        "Two wins at once are a draw, and so is reaching the round limit. The game master may play on.",
    ]


def _credits(stock: Stock) -> list[Part]:
    return [
        "Full Tilt plays two rulebooks: Rig Rules, of the Hellcatch setting, and Machinery, by Kniraven. The "
        "rules and their numbers are their authors' work. Where they are silent the rulings are ours, and "
        "the manual lists them.",
        "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of "
        "the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The "
        "SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at "
        "https://creativecommons.org/licenses/by/4.0/legalcode.",
    ]


_SECTIONS: dict[Topic, Callable[[Stock], list[Part]]] = {
    Topic.TURNING: _turning,
    Topic.SEGMENTS: _segments,
    Topic.MISHAPS: _mishaps,
    Topic.RAMMING: _ramming,
    Topic.DAMAGE: _damage,
    Topic.ATTACKS: _attacks,
    Topic.POWERS: _powers,
    Topic.REACTIONS: _reactions,
    Topic.ROAD: _road,
    Topic.CREW: _crew,
    Topic.RIGS: _rigs,
    Topic.LINES: _lines,
    Topic.VEHICLES: _vehicles,
    Topic.MALFUNCTIONS: _malfunctions,
    Topic.BOARD: _board,
    Topic.ROUNDS: _rounds,
    Topic.CREDITS: _credits,
}
