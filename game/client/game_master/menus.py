"""What the game master can do from a right click, and the dialog or mode that each thing opens."""

from collections.abc import Callable
from functools import partial

from game.client.battle.console import Console
from game.client.battle.modes.ruler import RulerMode
from game.client.context import Context
from game.client.game_master.amending import AmendDialog
from game.client.game_master.calls import CheckForm, FavourForm
from game.client.game_master.context_menu import ContextMenu, Groups, Item
from game.client.game_master.effects import EffectForm, RestForm, TempForm, lifting
from game.client.game_master.hit_points import AmountForm, AreaForm, Recipe
from game.client.game_master.numbers import InitiativeForm, NumbersForm
from game.client.game_master.onward import edge_chooser, winner_chooser
from game.client.game_master.pointing import PlaceMode
from game.client.game_master.recruiting import RecruitForm
from game.client.game_master.ruling import GAME_OVER, RulingContext
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.pages.goals_form import GoalsForm
from game.client.pages.parts import glyph
from game.client.ui.widgets import Action
from game.match.match import Match
from game.paint import unit_art
from game.rules import commands, referee
from game.rules.game_master.amendments import struck
from game.rules.refusal import Reason
from game.rules.space.grid import Square
from game.rules.units.designs import CLINGING, PASSENGER
from game.rules.units.stats import Ability, DamageType
from game.rules.units.unit import Creature, Machine, Unit
from game.words import terms
from game.words.refusals import explain


class RulingMenus:
    def __init__(self, app: Context, console: Console, context: RulingContext, change_board: Action) -> None:
        self._change_board = change_board
        self._app, self._console, self._context, self._view = app, console, context, console.view
        self._square: Square = (0, 0)
        self._corner: Square = (0, 0)
        self._recipes = {
            (False, False): Recipe("10", "all"),
            (False, True): Recipe("8d6", "all", DamageType.FIRE, Ability.DEX),
            (True, False): Recipe("1d8+3", "all"),
            (True, True): Recipe("3d8+3", "creatures"),
        }
        """By whether it heals, and whether it is for an area."""

    def open(self, unit: Unit | None) -> None:
        """For a unit, or else for the square under the pointer."""
        state, viewport, pointer = self._context.state, self._console.viewport, self._app.pointer
        if state.result:
            self._console.warn(GAME_OVER)
            return
        self._square, self._corner = viewport.square_at(pointer), viewport.corner_at(pointer)
        x, y = self._square
        title = f"{terms.label(state.board.terrain(self._square).label)} {x},{y}"
        self._app.open(ContextMenu(self._app, self._context, unit, title, self._items))

    def amend(self, number: int) -> None:
        """Offer to change the rolls of a move in the seat's log, which need not be the last."""
        self._console.viewport.stage.catch_up()
        amend = partial(self._console.tell_match, Match.amend, self._view.origin(number))
        self._app.open(AmendDialog(self._app, self._view.game, number, self._context.liveries, amend))

    def show_goals(self) -> None:
        self._app.open(GoalsForm(self._app, self._context.state, self._context.act))

    def _items(self, unit: Unit | None) -> Groups:
        last = self._view.last_roll
        label = "Pick the weapon, or re-roll…" if self._has_struck() else "Change the last roll…"
        amend = Item("amend", label, "undo", None if last is None else partial(self.amend, last))
        areas = [
            Item("area", "Damage an area…", "shoot", partial(self._open_amount, unit, False, True)),
            Item("heal-area", "Heal an area…", "heart", partial(self._open_amount, unit, True, True)),
        ]
        order = Item("order", "Everyone's initiative…", "log", self._open_order)
        goals = Item("goals", "Goals and the round limit…", "flag", self.show_goals)
        ruler = RulerMode(self._console.context, self._console.view, unit.name if unit else self._square)
        measure = Item("ruler", "Measure from here", "ruler", partial(self._context.point_with, ruler))
        rest = Item("rest", "A short or long rest…", "pause", partial(self._open_rest, unit))
        if unit is None:
            return (
                [
                    Item(
                        "add-creature", "Add a creature…", "person", partial(self._add, self._square, False)
                    ),
                    Item("add-machine", "Add a machine…", "garage", partial(self._add, self._square, True)),
                ],
                [*areas, Item("ground", "Change the board…", "brush", self._change_board)],
                [amend, rest, order, goals, measure],
                [
                    Item("endless", "Run on into endless road…", "map", partial(self._choose, edge_chooser)),
                    Item("end-game", "End the game…", "flag", partial(self._choose, winner_chooser)),
                ],
            )
        return (
            [
                Item("damage", "Damage…", "attack", partial(self._open_amount, unit, False, False)),
                Item("heal", "Heal…", "heart", partial(self._open_amount, unit, True, False)),
                *areas,
            ],
            [*self._effects(unit), *([rest] if isinstance(unit, Creature) else [])],
            [
                Item("check", "Call for a save or a check…", "dice", partial(self._open, CheckForm, unit)),
                Item("favour", "Advantage or a bonus…", "plus", partial(self._open, FavourForm, unit)),
                amend,
            ],
            [*self._placings(unit), order, measure],
            self._removals(unit),
        )

    def _effects(self, unit: Unit) -> list[Item]:
        items = [Item("effect", "Put on an effect…", "diamond", partial(self._open, EffectForm, unit))]
        if unit.effects:
            items.append(
                Item("end-effect", "Take an effect off…", "eraser", partial(self._offer_lifting, unit))
            )
        if isinstance(unit, Creature):
            temp = partial(self._open_temp, unit)
            items.append(Item("temp", "Temporary hit points…", "cover-half", temp))
        return items

    def _placings(self, unit: Unit) -> list[Item]:
        context, name = self._context, unit.name
        move = partial(self._context.point_with, PlaceMode(context, unit, commands.GmMove(name)))
        numbers = "initiative" if isinstance(unit, Creature) else "wreck points" if unit.is_rig else "side"
        items = [
            Item("numbers", f"HP, conditions, {numbers}…", "gear", partial(self._open_numbers, unit)),
            Item("move", "Move", "pointer", move),
            Item("reveal", "Reveal", "eye", context.doing(commands.GmHide(name, False)))
            if context.state.is_hidden(unit)
            else Item("hide", "Hide from its enemies", "blinded", context.doing(commands.GmHide(name))),
        ]
        if isinstance(unit, Machine):
            return [*items, Item("add-rider", "Add a rider…", "passenger", partial(self._add, unit, False))]
        if ride := context.state.ride(unit):
            items.append(Item("seat", "Change station…", "swap", partial(self._offer_seats, unit, ride)))
        if not unit.is_down:
            items.append(Item("turn", "Give a whole turn now", "clock", context.doing(commands.GmTurn(name))))
        return items

    def _removals(self, unit: Unit) -> list[Item]:
        context = self._context
        alone = context.doing(commands.GmRemove(unit.name))
        if not (isinstance(unit, Machine) and context.state.riders(unit)):
            return [Item("remove", "Remove", "trash", alone)]
        return [
            Item(
                "remove-all",
                "Remove, with all aboard",
                "trash",
                context.doing(commands.GmRemove(unit.name, True)),
            ),
            Item("remove", "Remove, leaving the riders", "leave", alone),
        ]

    def _open(self, form: type[CheckForm | FavourForm | EffectForm], unit: Unit) -> None:
        self._app.open(form(self._app, self._context, unit))

    def _choose(self, chooser: Callable[[Context, RulingContext], Chooser]) -> None:
        self._app.open(chooser(self._app, self._context))

    def _offer_lifting(self, unit: Unit) -> None:
        self._app.open(lifting(self._app, self._context, unit))

    def _open_temp(self, creature: Creature) -> None:
        self._app.open(TempForm(self._app, self._context, creature))

    def _open_rest(self, unit: Unit | None) -> None:
        self._app.open(RestForm(self._app, self._context, unit.name if unit else None))

    def _open_numbers(self, unit: Unit) -> None:
        self._app.open(NumbersForm(self._app, self._context, unit, self._offer_weapons))

    def _offer_weapons(self) -> None:
        """Unless the table has just been asked to roll for it."""
        last = self._view.last_roll
        if not self._console.match.wanted and last is not None and self._has_struck():
            self.amend(last)

    def _has_struck(self) -> bool:
        """Whether Damaged Weapon struck in the last move that rolled dice."""
        game, last = self._view.game, self._view.last_roll
        return last is not None and bool(struck(game.states[game.original(last)], game.moves[last].events))

    def _open_order(self) -> None:
        self._app.open(InitiativeForm(self._app, self._context))

    def _open_amount(self, unit: Unit | None, heals: bool, is_area: bool) -> None:
        recipe = self._recipes[heals, is_area]
        if unit and not is_area:
            self._app.open(AmountForm(self._app, self._context, recipe, heals, unit))
        else:
            self._app.open(AreaForm(self._app, self._context, recipe, heals, unit or self._corner))

    def _add(self, where: Square | Machine, machines: bool) -> None:
        self._app.open(RecruitForm(self._app, self._context, where, machines))

    def _offer_seats(self, rider: Creature, ride: Machine) -> None:
        context, options = self._context, []
        kinds = {station.id: station.kind for station in ride.design.stations}
        for place in (*kinds, PASSENGER, CLINGING):
            seat = commands.GmSeat(rider.name, ride.name, place)
            refusal = referee.refusal(context.state, seat)
            if not (refusal and refusal.reason is Reason.NO_SUCH_STATION):
                icon = glyph(unit_art.icon_for(kinds.get(place, place)))
                note, action = (explain(refusal), None) if refusal else ("Free", context.doing(seat))
                options.append(ChooserRow(place, icon, terms.place_name(ride.design, place), note, action))
        self._app.open(Chooser(self._app, f"A place for {rider.name}", {ride.name: options}))
