"""From picks to a draft, by the offer's way of pointing."""

from collections import Counter
from collections.abc import Callable, Iterator

from game.rules.commands import End, Pry, UseDoor
from game.view.drafts import aiming, moving
from game.view.drafts.draft import Draft, Option, Picks
from game.view.offers import Offer, Pointing
from game.view.prompt import Prompt
from game.view.scene import Scene
from game.view.turn_sheet import RigGauge
from game.words import terms

END = Offer("end", "End turn", "next", (End(),))

_SEGMENT = "segment"
_HANDY_POWERS = 2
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


def openings(prompt: Prompt, picks: Picks) -> list[Option]:
    """What a draft can begin with, the likeliest first. Each power is one, and `END` is open besides."""
    usual, seldom = list[Option](), list[Option]()
    for offer in _offers(prompt):
        if offer.pointing is Pointing.POWERS:
            powers = aiming.power_options(prompt, offer.id, picks)
            usual += powers[:_HANDY_POWERS]
            seldom[:0] = powers[_HANDY_POWERS:]
        else:
            is_on, is_dim = offer.id == picks.offer, offer.refusal is not None
            option = Option(offer.label, Picks(offer.id), is_on, offer.icon, is_dim=is_dim)
            (seldom if offer.is_seldom else usual).append(option)
    return usual + seldom


def draft(prompt: Prompt, scene: Scene, picks: Picks) -> Draft:
    """For a prompt that is open. With no offer picked, it takes up the likeliest."""
    offers = [*_offers(prompt), END]
    offer = next((each for each in offers if each.id == picks.offer), None)
    if offer is None:
        offer = next((each for each in offers if each.is_usual and not each.refusal), None)
        if offer is None:
            return Draft(Picks(), "Pick something to do, or end the turn.")
        picks = Picks(offer.id)
    if offer.refusal:
        return Draft(picks, offer.refusal.text)
    if offer.pointing:
        return _DRAFTERS[offer.pointing](prompt, scene, picks)
    if offer.id == _SEGMENT:
        return moving.segment(prompt, picks)
    move = offer.choice[0]
    path = aiming.from_actor(scene, move.corner) if isinstance(move, UseDoor | Pry) else ()
    return Draft(picks, choice=offer.choice, path=path)


def _offers(prompt: Prompt) -> Iterator[Offer]:
    """Two doors have buttons of one name, so the later are numbered."""
    met = Counter[str]()
    for offer in (*prompt.offers, *_segments(prompt)):
        met[offer.id] += 1
        if (number := met[offer.id]) > 1 and offer.pointing is None:
            yield offer._replace(id=f"{offer.id} {number}", label=f"{offer.label} ({number})")
        else:
            yield offer


def _segments(prompt: Prompt) -> Iterator[Offer]:
    """Buying the next one without driving it."""
    sheet = prompt.turn((), None)
    if not (sheet and isinstance(sheet.gauge, RigGauge)):
        return
    for band in sheet.gauge.bands:
        if band.choice:
            label, icon = f"Buy {terms.BANDS[band.band]}", f"chevron-{band.band.value}"
            refusal = prompt.preview(band.choice).card.refusal
            yield Offer(_SEGMENT, label, icon, band.choice, refusal=refusal, is_seldom=True)
