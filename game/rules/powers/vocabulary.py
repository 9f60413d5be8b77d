"""All that a power, an effect or a hazard can say. There is no code for any one of them."""

from enum import StrEnum
from functools import reduce

from game.rules.rolls.dice import NO_DICE, Dice, Edge, Reaction, Roll
from game.rules.space.grid import Box, Size, Square
from game.rules.units.stats import Ability, Area, Condition, CreatureType, DamageType
from game.rules.values import Deriving, derived, frozen, kept_hash


class When(StrEnum):
    """A circumstance that part of an effect waits for."""

    WEAPON = "weapon"
    MELEE = "melee"
    """With a weapon, and within its reach."""
    ALLY_NEAR = "ally-near"
    """Another enemy of the target is within 5 ft of it."""
    OPENING = "opening"
    """With a finesse weapon, and either with advantage, or with an ally near and no disadvantage."""
    MAGIC = "magic"
    STEERING = "steering"
    NOT_STEERING = "not-steering"
    CONCENTRATING = "concentrating"


@frozen
class Damage:
    dice: Dice = NO_DICE
    type: DamageType | None = None
    """None is the weapon's own."""


@frozen
class Modifier:
    rolls: frozenset[Roll]
    """Any of `TESTS`."""
    ability: Ability | None = None
    when: When | None = None
    edge: Edge | None = None
    bonus: int = 0
    die: int = 0
    """The sides of a die to add. A negative one is taken away."""


TESTS = (Roll.ATTACK, Roll.SAVE, Roll.CHECK)
"""Every d20 test that an effect can touch is one of these. A control check is a check."""


class Until(StrEnum):
    """The moment of its last round at which an effect ends."""

    USER_STARTS = "user-starts"
    USER_ENDS = "user-ends"
    TARGET_STARTS = "target-starts"
    TARGET_ENDS = "target-ends"

    @property
    def is_the_users(self) -> bool:
        return self in (Until.USER_STARTS, Until.USER_ENDS)

    @property
    def is_at_start(self) -> bool:
        return self in (Until.USER_STARTS, Until.TARGET_STARTS)


class Lapse(StrEnum):
    """Why an effect ends. An effect lists those of the first five that end it."""

    USED = "used"
    DAMAGED = "damaged"
    ATTACKS = "attacks"
    """Or casts a spell."""
    ATTACKED = "attacked"
    DOWNED = "downed"
    TIME = "time"
    SAVED = "saved"
    CONCENTRATION = "concentration"
    ESCAPED = "escaped"
    LET_GO = "let-go"
    LIFTED = "lifted"
    RENEWED = "renewed"


CHOSEN_LAPSES = (Lapse.USED, Lapse.DAMAGED, Lapse.ATTACKS, Lapse.ATTACKED, Lapse.DOWNED)


@frozen
class Effect(Deriving):
    id: str
    name: str
    conditions: frozenset[Condition] = frozenset()
    modifiers: tuple[Modifier, ...] = ()
    attacked_with: Edge | None = None
    ac: int = 0
    least_ac: int = 0
    unarmored_ac: int = 0
    """The AC is at least this and the DEX modifier."""
    speed: int = 0
    speed_percent: int = 100
    fly: int = 0
    resistances: frozenset[DamageType] = frozenset()
    attacks: int = 0
    """Added to each Attack action."""
    extra: Damage | None = None
    """Added to the bearer's hits."""
    extra_when: When | None = None
    once_a_turn: bool = False
    marks: bool = False
    """The `extra` is added to the user's hits on the bearer instead."""
    ongoing: Damage | None = None
    """Taken as each of the bearer's turns starts."""
    evasion: bool = False
    no_reactions: bool = False
    no_spells: bool = False
    no_healing: bool = False
    rounds: int | None = None
    until: Until = Until.USER_STARTS
    save_ends: bool = False
    """The bearer saves again as each of its turns ends."""
    ends_on: frozenset[Lapse] = frozenset()
    escape_dc: int = 0
    holds: bool = False
    """It lasts only while the user is able to act and has the bearer in reach."""

    __hash__ = kept_hash


@frozen
class Payload:
    """What befalls a target. A save spares it all of this, or all but half the damage."""

    damage: tuple[Damage, ...] = ()
    save: Ability | None = None
    dc: int = 0
    """0 is the user's spell save DC."""
    halves: bool = False
    effect: Effect | None = None
    prone: bool = False
    push: int = 0
    largest: Size | None = None
    """Anything larger takes only the damage."""

    @property
    def afflicts(self) -> bool:
        """Whether there is more to it than damage."""
        return bool(self.effect or self.prone or self.push)


class Look(StrEnum):
    """How a hazard is drawn. No rule reads it."""

    SLICK = "slick"
    SPIKES = "spikes"
    FLAMES = "flames"
    CLOUD = "cloud"
    STRANDS = "strands"


@frozen
class Hazard:
    """What lies on a patch of ground."""

    id: str
    name: str
    look: Look = Look.SLICK
    difficult: bool = False
    blocks_sight: bool = False
    control_dc: int = 0
    """Of a rig's control check or a vehicle's handling check. 0 calls for none."""
    payload: Payload = Payload()
    """For a creature on foot that enters it or starts there."""
    rounds: int | None = None

    @property
    def harms_walkers(self) -> bool:
        return bool(self.payload.damage or self.payload.afflicts)


@frozen
class Patch(Deriving):
    """A hazard on the board."""

    number: int
    hazard: Hazard
    areas: tuple[Box, ...]
    hidden: bool = False
    """It does nothing, and only the game master knows of it, until something comes onto it."""
    source: str | None = None
    level: int | None = None
    """Of the spell that it comes from."""
    needs_concentration: bool = False
    last_round: int | None = None
    timed_by: str | None = None
    """As whose turn of the last round starts it ends. With nobody's, it ends with the round."""

    @derived
    def squares(self) -> frozenset[Square]:
        return frozenset(square for area in self.areas for square in area.squares())

    @derived
    def bounds(self) -> Box:
        return reduce(Box.joined, self.areas)

    def touches(self, box: Box) -> bool:
        return self.bounds.overlaps(box) and any(map(box.overlaps, self.areas))

    def is_entered(self, before: Box, after: Box) -> bool:
        """Whether a footprint newly covers any of its squares."""
        return self.touches(after) and any(
            square in self.squares and not before.holds(square) for square in after.squares()
        )


class Timing(StrEnum):
    ACTION = "action"
    BONUS = "bonus"
    REACTION = "reaction"
    FREE = "free"
    ALWAYS = "always"


class Rest(StrEnum):
    SHORT = "short"
    LONG = "long"


class AttackKind(StrEnum):
    MELEE = "melee"
    RANGED = "ranged"


class Grant(StrEnum):
    DASH = "dash"
    DISENGAGE = "disengage"
    DODGE = "dodge"
    ACTION = "action"


class Provocation(StrEnum):
    """What a reaction answers."""

    IS_HIT = "is-hit"
    IS_HURT = "is-hurt"
    HITS = "hits"
    SPELL = "spell"
    LEAVES_REACH = "leaves-reach"


@frozen
class Power(Deriving):
    """A cost, targets, a test and results. One with no results only spends its cost and tells its text."""

    id: str
    name: str
    text: str = ""

    cost: Timing = Timing.ACTION
    level: int | None = None
    """A spell's. 0 is a cantrip."""
    at_will: bool = False
    uses: int = 0
    rest: Rest = Rest.LONG
    recharge: int = 0
    """The least d6 that brings it back."""
    pool: str = ""
    """A creature's powers of one pool share their uses or their recharge."""
    concentration: bool = False
    on: Provocation | None = None
    when: When | None = None

    range: int = 0
    """0 is the user, or an area that starts there."""
    targets: int = 1
    repeats: bool = False
    """Its targets are darts or rays, and one unit may take several."""
    area: Area | None = None
    helps: bool = False
    """It is meant for friends."""
    selective: bool = False
    """Its area touches only those that it is meant for."""
    hulls: bool = False
    only: frozenset[CreatureType] = frozenset()
    never: frozenset[CreatureType] = frozenset()

    attack: AttackKind | None = None
    bonus: int | None = None
    """None is the user's spell attack bonus."""
    ignores_cover: bool = False

    payload: Payload = Payload()
    """After an attack roll, its save is against all but the damage."""
    heal: Dice | None = None
    temp_hp: Dice | None = None
    adds_modifier: bool = False
    adds_level: bool = False
    teleport: bool = False
    cures: frozenset[Condition] = frozenset()
    stabilises: bool = False
    revives: bool = False
    dispels: bool = False
    grants: tuple[Grant, ...] = ()
    """Any one of them."""
    softens: bool = False
    """It halves the hit that it answers."""
    counters: bool = False
    hazard: Hazard | None = None
    """It is left on the area."""

    higher: Dice | None = None
    """Added to its damage, healing or temporary hit points for each level of slot above its own."""
    higher_targets: int = 0

    __hash__ = kept_hash

    @property
    def is_a_spell(self) -> bool:
        return self.level is not None

    @derived
    def takes_a_slot(self) -> bool:
        return bool(self.level) and not (self.at_will or self.uses or self.recharge)

    @property
    def grows(self) -> bool:
        """Whether a higher slot makes it any better."""
        return bool(self.higher or self.higher_targets or self.counters or self.dispels)

    @derived
    def is_played(self) -> bool:
        """Whether the game works out any result, and does not leave it all to the game master."""
        mends = self.heal or self.temp_hp or self.cures or self.stabilises or self.revives or self.dispels
        other = self.teleport or self.grants or self.softens or self.counters or self.hazard
        return bool(self.payload.damage or self.payload.afflicts or mends or other)


@frozen
class ActiveEffect:
    """An effect on a unit."""

    effect: Effect
    source: str | None = None
    """None is the game master."""
    level: int | None = None
    """Of the spell that it comes from."""
    needs_concentration: bool = False
    save: Ability | None = None
    dc: int = 0
    reach: int = 0
    """Of a hold."""
    last_round: int | None = None
    timed_by: str | None = None
    """In whose turn of the last round it ends. With nobody's, it ends with the round."""
    imposed: frozenset[Condition] = frozenset()
    """The conditions that go when it does, unless another effect imposes them."""


class Means(StrEnum):
    ATTACK = "attack"
    FIRE = "fire"
    POWER = "use"


@frozen
class Readied:
    """What a creature holds until its target is near enough."""

    feet: int
    target: str
    means: Means = Means.ATTACK
    name: str | None = None
    """A weapon's name or a power's id."""
    level: int | None = None


OPPORTUNITY_ATTACK, NO_REACTION = Reaction("opportunity-attack"), Reaction("none")


@frozen
class ReactionCall:
    """A moment at which a creature may react."""

    creature: str
    provocation: Provocation
    other: str
    """Whom it would answer."""
    options: tuple[Reaction, ...]
    what: str = ""
    """The name of the weapon or the spell."""
    margin: int | None = None
    """By how much an attack roll beat the AC. None for a critical hit."""
    amount: float = 0
    """The mean damage of the hit, or the level of the spell."""
