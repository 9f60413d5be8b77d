"""Working a station: loading and firing, at a unit or into an area."""

from typing import Any

from game.rules import commands
from game.rules.combat.attacks import aim, multiplier
from game.rules.combat.shots import Shot
from game.rules.combat.tethers import line_of
from game.rules.driving.helm import Use
from game.rules.events import Acted, Blasted, Rule, StationChanged, Tethered
from game.rules.powers.effects import lapse_on
from game.rules.powers.payloads import Delivery
from game.rules.powers.vocabulary import Damage, Lapse, Payload
from game.rules.refusal import Reason, Refusal
from game.rules.resolution import ActionPlan, Readiable, Resolution
from game.rules.rolls.checks import Check, saving_throw
from game.rules.rolls.dice import Roll
from game.rules.rolls.odds import NO_MISHAP, Odds
from game.rules.space.areas import exposed
from game.rules.space.cover import sighted_corner
from game.rules.space.grid import Box, Square
from game.rules.space.sightlines import lies_on
from game.rules.space.templates import area_squares
from game.rules.state import State, Tether
from game.rules.turns.economy import require_aboard, require_action, require_running
from game.rules.units.designs import Station
from game.rules.units.stat_block import Weapon
from game.rules.units.stats import Ability
from game.rules.units.unit import Creature, Machine, StationState
from game.rules.values import frozen, replace


@frozen
class Post:
    """A creature at a station that works."""

    crew: Creature
    machine: Machine
    station: Station

    @property
    def now(self) -> StationState:
        return self.machine.station_state(self.station.id)

    def require_fresh(self, state: State) -> None:
        """The crew's action, and the station's own."""
        require_action(state)
        is_used = self.now.used_round == state.round if self.machine.is_rig else self.now.used_by
        if is_used:
            raise Refusal(Reason.STATION_USED, station=self.station.name, by=self.now.used_by)

    def use(self, play: Resolution, use: Use, **changes: Any) -> None:
        """Spend the crew's action and the station's. `changes` are to its `StationState`."""
        play.spend_action(use)
        user = None if self.machine.is_rig else self.crew.name
        self.change(play, used_round=play.state.round, used_by=user, **changes)

    def discharge(self, play: Resolution) -> None:
        """A readied shot that goes off in a later round does not heat the weapon."""
        self.change(play, loaded=False, shots=self.now.shots + 1, is_readied=False)

    def change(self, play: Resolution, **changes: Any) -> None:
        now = play.state.machines[self.machine.name].station_state(self.station.id)
        play.emit(StationChanged(self.machine.name, self.station.id, replace(now, **changes)))


def post(state: State, actor: Creature, without: Reason = Reason.NO_WEAPON) -> Post:
    """The actor's station. `without` is the refusal for a creature that has none."""
    machine = require_aboard(state, actor)
    station = machine.design.station(actor.place)
    if station is None:
        raise Refusal(without, creature=actor.name)
    if not machine.has_live_stations:
        require_running(machine)
        raise Refusal(Reason.OVERTURNED, machine=machine.name)
    return Post(actor, machine, station)


def is_armed(machine: Machine, place: str) -> bool:
    """Whether a place aboard has a weapon that will fire, once it is loaded and somebody has the action."""
    station = machine.design.station(place)
    if station is None or station.weapon is None:
        return False
    return machine.has_live_stations and not _fault(station.weapon, machine.station_state(place))


def _fault(weapon: Weapon, now: StationState) -> Reason | None:
    if now.damaged:
        return Reason.WEAPON_DAMAGED
    if now.cooling:
        return Reason.OVERHEATED
    return Reason.NO_AMMUNITION if weapon.ammunition is not None and now.shots >= weapon.ammunition else None


def ready_weapon(state: State, actor: Creature) -> tuple[Post, Weapon]:
    """The actor's station and its weapon, if that can be fired now."""
    gun = post(state, actor)
    weapon, now = gun.station.weapon, gun.now
    if weapon is None:
        raise Refusal(Reason.NO_WEAPON, creature=actor.name)
    if fault := _fault(weapon, now):
        raise Refusal(fault, weapon=weapon.name, round=state.round + now.cooling)
    gun.require_fresh(state)
    if weapon.needs_loading and not now.loaded:
        raise Refusal(Reason.NOT_LOADED, weapon=weapon.name)
    if line_of(state, actor):
        raise Refusal(Reason.LINE_OUT)
    return gun, weapon


@frozen
class LoadPlan(ActionPlan):
    gun: Post

    def resolve(self, play: Resolution) -> None:
        play.spend_action(Use.LOAD)
        play.emit(Acted(self.gun.crew.name, Use.LOAD))
        self.gun.change(play, loaded=True, loaded_round=play.state.round)


def plan_load(state: State, actor: Creature, command: commands.Load) -> LoadPlan:
    gun = post(state, actor)
    weapon = gun.station.weapon
    if weapon is None:
        raise Refusal(Reason.NO_WEAPON, creature=actor.name)
    if not weapon.needs_loading:
        raise Refusal(Reason.NEEDS_NO_LOADING, weapon=weapon.name)
    if gun.now.loaded:
        raise Refusal(Reason.ALREADY_LOADED, weapon=weapon.name)
    require_action(state)
    if gun.now.loaded_round == state.round:
        raise Refusal(Reason.STATION_USED, station=gun.station.name, by=None)
    return LoadPlan(gun)


@frozen
class FirePlan(ActionPlan, Readiable):
    gun: Post
    shot: Shot

    def resolve(self, play: Resolution) -> None:
        self.gun.use(play, Use.FIRE)
        self.go_off(play)

    def go_off(self, play: Resolution) -> None:
        gun, weapon = self.gun, self.shot.weapon
        gun.discharge(play)
        hits = self.shot.resolve(play)
        lapse_on(play, gun.machine.name, Lapse.ATTACKS)
        if hits and weapon.tethers:
            play.emit(
                Tethered(Tether(gun.machine.name, gun.station.id, weapon.longest, self.shot.target.name))
            )

    def odds(self, state: State) -> Odds:
        return self.shot.odds(state.rules)


def plan_fire(state: State, actor: Creature, command: commands.Fire) -> FirePlan:
    gun, weapon = ready_weapon(state, actor)
    target = state.unit(command.target)
    if weapon.area:
        raise Refusal(Reason.NEEDS_A_CORNER, weapon=weapon.name)
    if state.body(target).name == gun.machine.name and (
        weapon.tethers or isinstance(target, Machine) or not gun.machine.is_rig
    ):
        raise Refusal(Reason.NOT_A_TARGET, target=target.name, own=True)
    return FirePlan(gun, aim(state, actor, target, weapon, mounted=True))


@frozen
class AnchorPlan(ActionPlan):
    gun: Post
    tether: Tether

    def resolve(self, play: Resolution) -> None:
        self.gun.use(play, Use.FIRE)
        self.gun.discharge(play)
        play.emit(Tethered(self.tether))


@frozen
class BlastPlan(ActionPlan, Readiable):
    gun: Post
    weapon: Weapon
    centre: Square
    squares: tuple[Square, ...]
    saves: tuple[Check, ...]
    """One for each unit in the area, riders before their machine so that its crash comes after."""

    @property
    def _delivery(self) -> Delivery:
        weapon = self.weapon
        payload = Payload((Damage(weapon.damage, weapon.damage_type),), Ability.DEX, halves=True)
        return Delivery(payload, Rule.AREA, self.gun.crew.name, is_nonmagical=not weapon.magical)

    def resolve(self, play: Resolution) -> None:
        self.gun.use(play, Use.FIRE)
        self.go_off(play)

    def go_off(self, play: Resolution) -> None:
        firer, weapon, delivery = self.gun.crew.name, self.weapon, self._delivery
        self.gun.discharge(play)
        play.emit(Blasted(firer, weapon.name, self.centre, self.squares))
        lapse_on(play, firer, Lapse.ATTACKS)
        lapse_on(play, self.gun.machine.name, Lapse.ATTACKS)
        amount = play.roll(Roll.DAMAGE, Rule.AREA, firer, weapon.damage)
        for save in self.saves:
            times = multiplier(play.state, weapon, play.state.unit(save.by))
            delivery.land(play, save.by, {weapon.damage_type: amount * times}, save)

    def odds(self, state: State) -> Odds:
        delivery, units = self._delivery, ((state.unit(save.by), save) for save in self.saves)
        stakes = tuple(
            delivery.stake(state.rules, unit, save, multiplier(state, self.weapon, unit))
            for unit, save in units
        )
        own = (each.mishaps for each in stakes if each.unit == self.gun.machine.name)
        return Odds(mishaps=next(own, NO_MISHAP), stakes=stakes)


def plan_fire_at(state: State, actor: Creature, command: commands.FireAt) -> BlastPlan | AnchorPlan:
    """An area weapon's blast, or a Grapple Rig's anchor on a wall."""
    gun, weapon = ready_weapon(state, actor)
    if not (weapon.area or weapon.tethers):
        raise Refusal(Reason.NEEDS_A_TARGET, weapon=weapon.name)
    corner, board = command.corner, state.board
    where = f"{corner[0]},{corner[1]}"
    if not board.has_point(corner):
        raise Refusal(Reason.NO_CLEAR_LINE, where=where)
    around = Box.around(corner)
    feet = state.feet(gun.machine.box, around)
    if feet > weapon.longest:
        raise Refusal(Reason.OUT_OF_RANGE, target=where, feet=feet, weapon=weapon.name, range=weapon.longest)
    origin = sighted_corner(board, gun.machine.box, corner)
    if origin is None:
        raise Refusal(Reason.NO_CLEAR_LINE, where=where)
    if weapon.area is None:
        if not lies_on(corner, board.walls_between(around, around), within=0.5):
            raise Refusal(Reason.NO_WALL, where=where)
        return AnchorPlan(gun, Tether(gun.machine.name, gun.station.id, weapon.longest, anchor=corner))
    area = weapon.area
    squares = area_squares(board, area, origin)
    bonus = actor.stats.proficiency_bonus if weapon.adds_proficiency else 0
    saves = tuple(
        saving_throw(unit, Ability.DEX, weapon.area_dc + bonus, Rule.AREA, cover)
        for unit, cover in exposed(state, origin, lambda each: area_squares(each, area, origin), board)
    )
    if not gun.machine.is_rig and around.overlaps(gun.machine.box):
        for save in saves:
            if save.by != actor.name and state.unit(save.by).aboard == gun.machine.name:
                raise Refusal(Reason.NOT_A_TARGET, target=save.by, own=True)
    return BlastPlan(gun, weapon, corner, tuple(squares), saves)
