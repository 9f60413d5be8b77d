"""What a draft can begin with, and in what order, since a phone has room for only the first few."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from game.rules.commands import Take
from game.rules.options import ACTIONS
from game.view.drafts.draft import Option, Picks
from game.view.offers import Offer, Pointing
from game.view.power_offers import Aiming, PowerOffer
from game.view.prompt import Prompt
from game.view.targets import TargetOffer
from game.view.turn_sheet import RigGauge
from game.words import terms

SEGMENT = "segment"

_TARGETS_TRIED = 6


def openings(prompt: Prompt, picks: Picks) -> list[Option]:
    """One's post, any chore, the best power and weapon that reach, and then the rest. Each power is one."""
    offers = [each for each in all_offers(prompt) if each.pointing is not Pointing.POWERS]
    usual = [each for each in offers if not each.is_seldom]
    powers = _powers(prompt)
    harmful = [each for each in powers if each.does_damage and not each.refusal]
    ranked: list[Offer | PowerOffer | None] = [
        *filter(_is_a_post, usual),
        *filter(_is_a_chore, usual),
        _first_power_in_range(prompt, (each for each in harmful if _level(each))),
        _first_power_in_range(prompt, (each for each in harmful if not _level(each))),
        _first_weapon_in_range(prompt, usual),
        *(each for each in usual if each.pointing is Pointing.READY and not each.refusal),
        *(each for each in powers if each.is_played and not each.refusal),
        *usual,
        *(each for each in powers if each.is_played),
        *offers,
        *powers,
    ]
    options = [_option(each, picks) for each in ranked if each]
    return list({each.picks: each for each in options}.values())


def likeliest(prompt: Prompt) -> Offer | None:
    """What a turn takes up unasked."""
    usual = [each for each in prompt.offers if each.is_usual and not each.refusal]
    return next(filter(_is_a_post, usual), None) or _first_weapon_in_range(prompt, usual)


def all_offers(prompt: Prompt) -> Iterator[Offer]:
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
            yield Offer(SEGMENT, label, icon, band.choice, refusal=refusal, is_seldom=True)


def _is_a_weapon(offer: Offer) -> bool:
    """The creature's own."""
    return offer.id.startswith("attack:")


def _is_a_post(offer: Offer) -> bool:
    """Whether it is what the creature's place is for: driving, working a station or walking."""
    return offer.is_usual and not _is_a_weapon(offer)


def _is_a_chore(offer: Offer) -> bool:
    """Such as standing up or loading, which is offered only when there is call for it."""
    return not offer.refusal and any(not (each in ACTIONS or isinstance(each, Take)) for each in offer.choice)


def _powers(prompt: Prompt) -> list[PowerOffer]:
    """The strongest first."""
    has_any = any(each.pointing is Pointing.POWERS for each in prompt.offers)
    return sorted(prompt.powers.offers, key=_level, reverse=True) if has_any else []


def _level(power: PowerOffer) -> int:
    return next((level or 0 for level, _ in power.levels), 0)


def _first_weapon_in_range(prompt: Prompt, offers: Iterable[Offer]) -> Offer | None:
    weapons = (each for each in offers if _is_a_weapon(each) and not each.refusal)
    return next((each for each in weapons if _has_a_target(prompt, prompt.targets(each.id))), None)


def _first_power_in_range(prompt: Prompt, powers: Iterable[PowerOffer]) -> PowerOffer | None:
    """An area can always be put somewhere."""
    for power in powers:
        if power.aiming is not Aiming.TARGETS or _has_a_target(prompt, prompt.power_targets(power.id, None)):
            return power
    return None


def _has_a_target(prompt: Prompt, targets: TargetOffer) -> bool:
    nearest = islice(targets.choices.items(), _TARGETS_TRIED)
    return any(prompt.chance(choice, name) for name, choice in nearest)


def _option(offer: Offer | PowerOffer, picks: Picks) -> Option:
    is_dim = offer.refusal is not None
    if isinstance(offer, Offer):
        return Option(offer.label, Picks(offer.id), offer.id == picks.offer, offer.icon, is_dim=is_dim)
    own = Picks(Pointing.POWERS.value, power=offer.id)
    is_on = (picks.offer, picks.power) == (own.offer, own.power)
    return Option(offer.name, own, is_on, offer.icon, offer.price, is_dim=is_dim, slots=offer.slots)
