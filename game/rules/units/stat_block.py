"""What a creature is, and the weapons that it and machines have."""

from game.rules.powers.vocabulary import Effect, Payload, Power, Timing
from game.rules.rolls.dice import Dice
from game.rules.space.grid import Size
from game.rules.units.stats import (
    Abilities,
    Ability,
    Area,
    CreatureType,
    DamageType,
    Defences,
    Proficiency,
    Skill,
)
from game.rules.values import Deriving, derived, frozen, kept_hash

BASE_DC = 8

Routine = tuple[tuple[str, ...], ...]
"""One mix that Multiattack allows. Each of its attacks is any one of some weapons or powers, by name."""


@frozen
class Weapon(Deriving):
    """A creature's attack or a station's weapon."""

    name: str
    damage: Dice = Dice(0, 1)
    damage_type: DamageType = DamageType.BLUDGEONING
    bonus: int = 0
    adds_proficiency: bool = False
    """Whether the firer's proficiency bonus goes on the attack roll or the area's DC."""
    reach: int = 0
    range: tuple[int, int] | None = None
    area: Area | None = None
    area_dc: int = 0
    """Whatever is in the area makes a DEX save against this for half."""
    tethers: bool = False
    """A hit deals no damage but ties the target to the rig, on a line as long as the range."""
    needs_loading: bool = False
    ammunition: int | None = None
    overheats: bool = False
    resilient: bool = False
    """Damaged Weapon passes it over."""
    awkward_within: int = 0
    doubles_against_objects: bool = False
    destroys_creatures: bool = False
    provisional: tuple[str, ...] = ()
    """Which of its numbers are ours and not the rulebook's, such as "range"."""
    magical: bool = False
    finesse: bool = True
    """Whether it is light or far-reaching enough for a Sneak Attack."""
    on_hit: tuple[Payload, ...] = ()
    is_a_power: bool = False

    @derived
    def longest(self) -> int:
        return max(self.reach, self.range[1] if self.range else 0)


@frozen
class StatBlock(Deriving):
    """What a creature is, apart from where it stands and how it fares."""

    ac: int
    hp: int
    size: Size = Size.MEDIUM
    speed: int = 30
    abilities: Abilities = Abilities()
    proficiency_bonus: int = 2
    proficiencies: frozenset[Proficiency] = frozenset()
    saves: frozenset[Ability] = frozenset()
    carries: frozenset[Proficiency] = frozenset()
    attacks: tuple[Weapon, ...] = ()
    attacks_per_action: int = 1
    defences: Defences = Defences()
    portrait: str | None = None
    """The name of a bundled drawing, or the key of the user's own picture."""
    left_out: tuple[str, ...] = ()
    """What an imported creature has that the game does not play, for the game master to rule on."""
    creature_type: CreatureType = CreatureType.HUMANOID
    fly: int = 0
    swim: int = 0
    skills: tuple[tuple[Skill, int], ...] = ()
    """Each with its whole bonus."""
    save_bonus: int = 0
    """On every saving throw, as from a cloak."""
    death_saves: bool = False
    multiattack: tuple[Routine, ...] = ()
    """With none, an action makes any `attacks_per_action` attacks."""
    powers: tuple[Power, ...] = ()
    level: int = 1
    slots: tuple[int, ...] = ()
    """From the 1st level up."""
    pact_slots: tuple[int, ...] = ()
    """Those of the `slots` that a short rest brings back."""
    spell_dc: int | None = None
    spell_attack: int | None = None
    spell_modifier: int | None = None

    __hash__ = kept_hash

    @derived
    def drives_rigs(self) -> bool:
        return Proficiency.LAND_VEHICLES in self.proficiencies

    @derived
    def shoots(self) -> bool:
        return any(weapon.range for weapon in self.attacks)

    @derived
    def reach(self) -> int:
        """The farthest that it can strike in melee."""
        return max((weapon.reach for weapon in self.attacks), default=0)

    @derived
    def casting_modifier(self) -> int:
        """As given, or as the DC or the attack bonus implies, or else that of its best mental score."""
        if self.spell_modifier is not None:
            return self.spell_modifier
        if self.spell_dc is not None:
            return self.spell_dc - BASE_DC - self.proficiency_bonus
        if self.spell_attack is not None:
            return self.spell_attack - self.proficiency_bonus
        return max(map(self.abilities.modifier, (Ability.INT, Ability.WIS, Ability.CHA)))

    @property
    def casting_dc(self) -> int:
        return self.spell_dc or BASE_DC + self.proficiency_bonus + self.casting_modifier

    @property
    def casting_attack(self) -> int:
        usual = self.proficiency_bonus + self.casting_modifier
        return usual if self.spell_attack is None else self.spell_attack

    @property
    def is_a_caster(self) -> bool:
        return self.spell_dc is not None or any(power.is_a_spell for power in self.powers)

    @derived
    def traits(self) -> tuple[Effect, ...]:
        """The effects that it always has."""
        effects = (power.payload.effect for power in self.powers if power.cost is Timing.ALWAYS)
        return tuple(filter(None, effects))

    @derived
    def reactions(self) -> tuple[Power, ...]:
        """The powers that wait for something to happen."""
        return tuple(power for power in self.powers if power.on)

    @derived
    def actions(self) -> tuple[Power, ...]:
        """The powers that it can choose to use in its own turn."""
        return tuple(power for power in self.powers if not power.on and power.cost is not Timing.ALWAYS)

    def power(self, id: str) -> Power | None:
        return next((power for power in self.powers if power.id == id), None)

    def skill_bonus(self, skill: Skill) -> int:
        return dict(self.skills).get(skill, self.abilities.modifier(skill.ability))
