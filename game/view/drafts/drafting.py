"""From picks to a draft, by the offer's way of pointing."""

from collections.abc import Callable

from game.rules.commands import End, Pry, UseDoor
from game.view.drafts import aiming, moving
from game.view.drafts.draft import Draft, Picks
from game.view.drafts.openings import SEGMENT, all_offers, likeliest
from game.view.offers import Offer, Pointing
from game.view.prompt import Prompt
from game.view.scene import Scene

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


def draft(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    """For a prompt that is open. With no offer picked, it takes up the likeliest."""
    offer = next((each for each in (*all_offers(prompt), END) if each.id == picks.offer), None)
    if offer is None:
        offer = likeliest(prompt)
        if offer is None:
            return Draft(Picks(), "Pick something to do, or end the turn.")
        picks = Picks(offer.id)
    if offer.refusal:
        return Draft(picks, offer.refusal.text)
    if offer.pointing:
        return _DRAFTERS[offer.pointing](prompt, scene, picks)
    if offer.id == SEGMENT:
        return moving.segment(prompt, picks)
    move = offer.choice[0]
    path = aiming.from_actor(scene, move.corner) if isinstance(move, UseDoor | Pry) else ()
    return Draft(picks, choice=offer.choice, path=path)
