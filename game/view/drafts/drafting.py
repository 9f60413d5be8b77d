"""From picks to a draft, by the offer's way of pointing."""

from collections.abc import Callable

from game.rules.commands import End
from game.view.drafts import aiming, moving
from game.view.drafts.draft import Draft, Picks
from game.view.offers import Offer, Pointing
from game.view.prompt import Prompt
from game.view.scene import Scene
from game.view.turn_sheet import RigGauge
from game.words import terms

END = Offer("end", "End turn", "next", (End(),))

_DRAFTERS: dict[Pointing, Callable[[Prompt, Scene, Picks], Draft]] = {
    Pointing.LANE: moving.drive,
    Pointing.RAM_LANE: moving.ram,
    Pointing.REACH: moving.reach,
    Pointing.WALKS: moving.walk,
    Pointing.EXITS: moving.leave,
    Pointing.TARGETS: aiming.attack,
    Pointing.BLAST: aiming.blast,
    Pointing.POWERS: aiming.power,
    Pointing.READY: aiming.ready,
}


def all_offers(prompt: Prompt) -> list[Offer]:
    """The prompt's, and buying a segment without driving it. `END` is always open besides."""
    sheet = prompt.turn((), None)
    bands = sheet.gauge.bands if sheet and isinstance(sheet.gauge, RigGauge) else ()
    segments = (
        Offer(
            "segment",
            f"Buy {terms.BANDS[each.band]}",
            f"chevron-{each.band.value}",
            each.choice,
            refusal=prompt.preview(each.choice).card.refusal,
            is_seldom=True,
        )
        for each in bands
        if each.choice
    )
    return [*prompt.offers, *segments]


def draft(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    """For a prompt that is open. With no offer picked, it takes up the likeliest."""
    offers = [*all_offers(prompt), END]
    offer = next((each for each in offers if each.id == picks.offer), None)
    if offer is None:
        usual = (each for each in offers if each.pointing and not (each.is_seldom or each.is_optional))
        offer = next((each for each in usual if not each.refusal), None)
        if offer is None:
            return Draft(Picks(), "Pick something to do, or end the turn.")
        picks = Picks(offer.id)
    if offer.refusal:
        return Draft(picks, offer.refusal.text)
    if offer.pointing is None:
        return Draft(picks, choice=offer.choice)
    return _DRAFTERS[offer.pointing](prompt, scene, picks)
