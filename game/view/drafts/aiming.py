"""Drafts that are aimed: at units, or at a place."""

from collections.abc import Callable
from functools import partial
from math import floor

from game.match.match import Choice
from game.rules.commands import UsePower
from game.rules.space.grid import Box, Point, distance
from game.view.drafts.draft import Draft, Option, OptionRow, Picks, Region
from game.view.drafts.enemies import enemy_places
from game.view.power_offers import READY_DISTANCES, Aiming, PowerOffer
from game.view.prompt import Prompt
from game.view.scene import Scene
from game.view.targets import AreaOffer, TargetOffer
from game.words.text import Tone, plural

_MOST_TARGETS = 12
"""The nearest are listed. Any other is picked on the board."""


def attack(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    return _at_one(prompt, scene, picks, prompt.targets(picks.offer))


def blast(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    return _at_a_place(scene, picks, prompt.blast)


def power(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    offer = next((each for each in prompt.powers.offers if each.id == picks.power), None)
    if offer is None:
        return Draft(Picks(), "Pick a power.")
    if offer.refusal:
        return Draft(picks, offer.refusal.text, heading=(offer.name, offer.summary))
    levels = dict(offer.levels)
    picks = picks._replace(level=picks.level if picks.level in levels else next(iter(levels), None))
    draft = _aimed_power(prompt, scene, picks, offer)
    slots = tuple(
        Option(label, draft.picks._replace(level=level), level == picks.level)
        for level, label in levels.items()
    )
    return draft._replace(
        rows=(OptionRow("Slot", slots, is_minor=True), *draft.rows) if len(slots) > 1 else draft.rows,
        heading=(offer.name, offer.summary),
    )


def ready(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    offers = prompt.readiable
    number = min(picks.readied, len(offers) - 1)
    offer = offers[number]
    distances = sorted({offer.readied.feet, offer.longest, *READY_DISTANCES})
    distances = [each for each in distances if each <= offer.longest]
    feet = picks.feet if picks.feet and picks.feet in distances else min(offer.readied.feet, offer.longest)
    picks = picks._replace(readied=number, feet=feet)
    what = tuple(
        Option(each.label, Picks(picks.offer, readied=place), place == number)
        for place, each in enumerate(offers)
    )
    within = tuple(Option(f"{each} ft", picks._replace(feet=each), each == feet) for each in distances)
    draft = _at_one(prompt, scene, picks, prompt.ready_targets(offer, feet))
    return draft._replace(
        hint="Pick whom to wait for.",
        rows=(OptionRow("Ready what?", what), *draft.rows, OptionRow("Within", within)),
    )


def _aimed_power(prompt: Prompt, scene: Scene, picks: Picks, offer: PowerOffer) -> Draft:
    if offer.aiming is Aiming.NONE:
        is_usual = all(level == picks.level for level, _ in offer.levels[:1])
        return Draft(picks, choice=offer.choice if is_usual else (UsePower(offer.id, level=picks.level),))
    if offer.aiming is not Aiming.TARGETS:
        tone = Tone.DIRE if offer.aiming is Aiming.AREA else Tone.PLAIN
        return _at_a_place(scene, picks, partial(prompt.power_place, offer.id, picks.level), tone)
    targets_after = partial(prompt.power_targets, offer.id, picks.level)
    if targets_after(()).most == 1:
        return _at_one(prompt, scene, picks, targets_after(()))
    return _at_several(prompt, scene, picks, targets_after)


def _at_one(prompt: Prompt, scene: Scene, picks: Picks, offer: TargetOffer) -> Draft:
    choices = _on_the_board(scene, offer)
    target = _pointed_at(scene, picks, choices) or next(
        (each for each in picks.targets if each in choices), ""
    )
    point, picks = picks.point, picks._replace(point=None, targets=(target,) if target else ())
    options = tuple(
        _target(prompt, name, choices[name], picks._replace(targets=(name,)), picks.targets.count(name))
        for name in _listed(choices, picks)
    )
    draft = Draft(picks, "Pick a target.", rows=(_target_row("Target", options),), takes_point=True)
    if target:
        return _aimed_at(scene, draft._replace(choice=choices[target]), target)
    if offer.anchors:
        draft = draft._replace(hint="Pick a target, or tap a wall to anchor there.", is_aimed=True)
        if point:
            corner = round(point[0]), round(point[1])
            choice, path = prompt.anchoring(corner), from_actor(scene, corner)
            return draft._replace(picks=picks._replace(point=point), choice=choice, path=path)
    elif all(each.is_dim for each in options):
        return draft._replace(hint=prompt.why_no_target(offer).text)
    return draft


def _at_several(
    prompt: Prompt, scene: Scene, picks: Picks, targets_after: Callable[[tuple[str, ...]], TargetOffer]
) -> Draft:
    offer = targets_after(())
    choices = _on_the_board(scene, offer)
    picked = tuple(each for each in picks.targets if each in choices)[: offer.most]

    def taking(name: str) -> tuple[str, ...]:
        if name in picked and (not offer.repeats or len(picked) == offer.most):
            return tuple(each for each in picked if each != name)
        return (*picked, name)[-offer.most :]

    if pointed := _pointed_at(scene, picks, choices):
        picked = taking(pointed)
    picks = picks._replace(point=None, targets=picked)
    options = tuple(
        _target(prompt, name, choices[name], picks._replace(targets=taking(name)), picked.count(name))
        for name in _listed(choices, picks)
    )
    most = f"up to {plural(offer.most, 'target')}"
    draft = Draft(picks, f"Pick {most}.", rows=(_target_row(f"Pick {most}", options),), takes_point=True)
    if not picked:
        return draft
    choice = targets_after(picked[:-1]).choices[picked[-1]]
    return _aimed_at(scene, draft._replace(choice=choice), picked[-1])


def _at_a_place(
    scene: Scene, picks: Picks, place: Callable[[Point], AreaOffer], tone: Tone = Tone.DIRE
) -> Draft:
    rows = enemy_places("Aim at", scene, picks)
    draft = Draft(picks, "Tap the board to aim.", rows=rows, takes_point=True, is_aimed=True)
    if picks.point is None:
        return draft
    area = place(picks.point)
    regions, path = (Region(tone, area.squares),), from_actor(scene, area.aim)
    x, y = map(floor, area.aim)
    spot = Box.around((x, y)) if (x, y) == area.aim else Box(x, y, 1, 1)
    return draft._replace(choice=area.choice, regions=regions, path=path, feet=_feet_to(scene, spot))


def _aimed_at(scene: Scene, draft: Draft, name: str) -> Draft:
    token = scene.tokens[name]
    if token.is_unseen:
        return draft
    return draft._replace(path=from_actor(scene, token.box.centre), feet=_feet_to(scene, token.box))


def _feet_to(scene: Scene, box: Box) -> int:
    return distance(scene.actor.box, box, scene.diagonals) if scene.actor else 0


def _target(prompt: Prompt, name: str, choice: Choice, picks: Picks, times: int) -> Option:
    chance = prompt.chance(choice, name)
    label = f"{name} ×{times}" if times > 1 else name
    return Option(label, picks, times > 0, detail=chance or "Why not?", unit=name, is_dim=not chance)


def _target_row(title: str, options: tuple[Option, ...]) -> OptionRow:
    """Those that would be refused come last, and make way for the odds once a usable one is picked."""
    usable = tuple(each for each in options if not each.is_dim)
    is_settled = any(each.is_on for each in usable)
    refused = (each for each in options if each.is_dim and (each.is_on or not is_settled))
    return OptionRow(title, (*usable, *refused))


def _on_the_board(scene: Scene, offer: TargetOffer) -> dict[str, Choice]:
    return {name: choice for name, choice in offer.choices.items() if name in scene.tokens}


def _listed(choices: dict[str, Choice], picks: Picks) -> list[str]:
    return list(dict.fromkeys([*list(choices)[:_MOST_TARGETS], *picks.targets]))


def _pointed_at(scene: Scene, picks: Picks, choices: dict[str, Choice]) -> str:
    """A machine that is no target stands for the first of its riders that is."""
    token = scene.token_at((floor(picks.point[0]), floor(picks.point[1]))) if picks.point else None
    if token is None:
        return ""
    riders = (name for name in choices if scene.tokens[name].aboard == token.name)
    return token.name if token.name in choices else next(riders, "")


def from_actor(scene: Scene, to: Point) -> tuple[Point, ...]:
    return (scene.actor.box.centre, to) if scene.actor else ()
