"""Choosing a party for a game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.client.context import Context
from game.client.pages import parts
from game.client.pages.chooser import Chooser, ChooserRow
from game.client.ui.canvas import Canvas
from game.files.saving.parties import all_parties
from game.palette import MUTED
from game.rules.downtime import Camp
from game.words.party import summary


class ChosenParty(NamedTuple):
    """A party, and the side whose place it takes."""

    party: Camp
    side: str


def party_looks(party: Camp) -> tuple[parts.Picture, str, str]:
    picture = parts.glyph("person", MUTED)
    if party.crew:
        leader = next(iter(party.crew.values()))
        picture = parts.face(leader.name, leader.stats)
    elif party.machines:
        picture = parts.machine_art(next(iter(party.machines.values())))
    return picture, party.name, summary(party)


def draw_pick(
    canvas: Canvas,
    rect: FRect,
    pick: ChosenParty | None,
    offer: Callable[[], object] | None,
    caution: str = "",
) -> None:
    looks = parts.glyph("person", MUTED), "Bring a party", "Your own, in one side's place"
    if pick:
        picture, name, note = party_looks(pick.party)
        looks = picture, f"{name} as {pick.side}", caution or note
    parts.row(canvas, "party", rect, *looks, offer, on=bool(pick), warns=bool(caution), mark="swap")


def offer_parties(
    app: Context,
    sides: Sequence[str],
    present: ChosenParty | None,
    take: Callable[[ChosenParty | None], object],
) -> None:
    parties, problems = all_parties()

    def option(party: Camp, side: str) -> ChooserRow:
        picture, name, note = party_looks(party)
        if not party.workers:
            return ChooserRow(f"{side}:{name}", picture, name, "It has nobody who is fit to play.", None)
        is_on = present is not None and (present.party.name, present.side) == (name, side)
        return ChooserRow(
            f"{side}:{name}", picture, name, note, partial(take, ChosenParty(party, side)), is_on
        )

    groups = {f"In place of {side}": [option(party, side) for party in parties] for side in sides}
    if present:
        nobody = parts.glyph("cross", MUTED), "No party", "Go back to the usual crews"
        groups = {"Without": [ChooserRow("none", *nobody, partial(take, None))]} | groups
    hint = (
        f"A party cannot be read: {problems[0].cause}"
        if problems
        else "Make and change parties from the menu."
    )
    app.open(Chooser(app, "Bring which party?", groups, hint))
