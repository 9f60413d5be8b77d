"""A player who has nothing but the JSON of a view, and answers with a move's id."""

import json
import random

from game.files.library import open_game
from game.files.moves import parse_move
from game.match.match import Match
from game.match.seats import Seat
from game.rules.commands import GmDice, GmPlayer
from game.rules.units.players import Player, Style
from game.view.offers import Pointing
from game.view.plain import as_json
from game.view.power_offers import Aiming
from game.view.view import View


def sent(data):
    return json.loads(json.dumps(as_json(data)))


def choices(prompt, chance):
    """The ids of some choices under each offer."""
    for offer in (each for each in prompt.offers if not each.refusal):
        match offer.pointing:
            case None:
                yield sent(offer)["choice"]
            case Pointing.LANE | Pointing.RAM_LANE:
                lane = getattr(prompt, offer.pointing)()
                yield from (stop["choice"] for stop in sent(lane)["stops"][-3:])
            case Pointing.REACH:
                yield sent(prompt.lines_to(chance.choice(list(prompt.reach().marks))))[0]["choice"]
            case Pointing.TARGETS:
                yield from allowed(prompt, prompt.targets(offer.id))
            case Pointing.READY:
                yield from allowed(prompt, prompt.ready_targets(prompt.readiable[0], 30))
            case Pointing.POWERS:
                for power in (each for each in prompt.powers.offers if not each.refusal):
                    yield sent(power)["choice"]
                    if power.aiming is Aiming.TARGETS:
                        yield from allowed(prompt, prompt.power_targets(power.id, None))
            case Pointing.WALKS | Pointing.EXITS:
                squares = sent(getattr(prompt, offer.pointing)())
                yield from (square["choice"] for square in list(squares.values())[:2])


def allowed(prompt, targets):
    return (sent(each) for name, each in targets.choices.items() if prompt.chance(each, name))


def play_through(scenario, seed):
    """The guest has the first side, with real dice. Returns the last scene cued, and the last of all."""
    game, chance = open_game(scenario, seed), random.Random(seed)
    own, *others = game.state.side_names
    for command in (GmDice(own, True), *(GmPlayer(side, Player.COMPUTER, Style.BALANCED) for side in others)):
        game.play(command)
    crew = frozenset(name for name, creature in game.state.creatures.items() if creature.side == own)
    match, seat = Match(game), Seat(crew, frozenset([own]))
    match.begin()
    view, shown = View(match, seat), None
    while True:
        for cue in view.take_cues():
            shown = sent(cue)["after"]
        if view.roll:
            sent(view.roll)
            match.answer(seat, None)
        elif view.reaction:
            sent(view.reaction)
            match.react(seat, chance.choice([None, view.reaction.options[0].reaction]))
        elif shown["outcome"]:
            return shown, sent(view.scene)
        elif not match.play_for_the_computer():
            sent([view.prompt.turn((), None), view.goals(), *map(view.sheet, crew)])
            ids = chance.choice([["end"], *filter(None, choices(view.prompt, chance))])
            choice = tuple(parse_move(id, match.state)[0] for id in ids)
            if not sent(view.prompt.preview(choice))["card"]["refusal"]:
                match.choose(seat, choice)
