"""A draft as a page is sent it, with its card, its danger and what it would spend."""

from game.paint.unit_art import icon_for
from game.rules.driving.helm import Resource
from game.rules.units.unit import Band
from game.view.drafts.draft import Draft, Option, Picks
from game.view.drafts.openings import openings
from game.view.lanes import LaneOffer
from game.view.plain import as_json
from game.view.prompt import Prompt
from game.view.threats import Outlook
from game.view.turn_sheet import Spending, TurnSheet, VehicleGauge
from game.web.page.staging import Json
from game.words import terms
from game.words.card import COSTS, Card
from game.words.text import listed, percent, sentence


def draft_message(prompt: Prompt, draft: Draft) -> Json:
    choice, picks = draft.choice, draft.picks
    card = prompt.preview(choice).card if choice else None
    is_allowed = card is not None and card.refusal is None
    outlook = prompt.dangers.outlook(choice) if is_allowed and prompt.dangers else None
    sheet = prompt.turn(choice if is_allowed else (), picks.pay)
    return {
        "picks": as_json(picks),
        "hint": draft.hint,
        "offers": list(map(_option, openings(prompt, picks))),
        "heading": draft.heading,
        "tiles": tiles_of(sheet, picks if draft.lane else None),
        "gauge": sheet.gauge.headline if sheet and isinstance(sheet.gauge, VehicleGauge) else "",
        "rows": [{**row._asdict(), "options": list(map(_option, row.options))} for row in draft.rows],
        "lane": _lane(draft.lane) if draft.lane else None,
        "onward": _lane(draft.onward) if draft.onward else None,
        "takes_point": draft.takes_point,
        "is_aimed": draft.is_aimed,
        "regions": as_json(draft.regions),
        "ghost": as_json(draft.ghost),
        "path": as_json(draft.path),
        "sign": draft.sign,
        "feet": draft.feet,
        "card": _card(card, draft.heading[1] if draft.heading else "") if card else None,
        "cost": _cost(card, sheet, len(choice)) if card and sheet and is_allowed else "",
        "odds": _odds(card) if card and is_allowed else "",
        "catch": _catch(card) if card and is_allowed and draft.is_an_area else None,
        "threats": _threats(outlook) if outlook else [],
        "choice": as_json(choice) if is_allowed else [],
        "title": prompt.title(choice),
    }


def tiles_of(sheet: TurnSheet | None, picks: Picks | None = None) -> list[Json]:
    """With picks, a tile can be pressed to pay for the next segment."""
    return [
        {
            "name": each.resource.title(),
            "icon": each.resource.value,
            "status": each.status.value,
            "band": each.band,
            "caption": each.caption if each.status is Spending.READY else each.caption.partition(": ")[2],
            "picks": _paying(picks, each.resource) if each.may_pay and picks else None,
        }
        for each in (sheet.tiles if sheet else ())
    ]


def _paying(picks: Picks, resource: Resource) -> object:
    return as_json(picks._replace(pay=None if picks.pay is resource else resource))


def _option(option: Option) -> Json:
    icon = icon_for(option.icon) if option.icon else ""
    return {**option._asdict(), "picks": as_json(option.picks), "icon": icon}


def _lane(lane: LaneOffer) -> Json:
    stretches = [
        {"band": each.band.value, "name": terms.BANDS[each.band], "length": each.length}
        for each in lane.stretches
    ]
    if lane.last and not stretches:
        # A vehicle has no segments.
        stretches = [{"band": Band.CRUISING.value, "name": "", "length": lane.last}]
    return {
        "span": lane.span,
        "degrees": lane.facing.degrees,
        "stops": [
            {
                "at": stop.at,
                "feet": stop.feet,
                "band": stop.band.value,
                "note": ", ".join(
                    [
                        *(["the finish"] if stop.is_finish else []),
                        *(f"{slip.hazard}: {slip.check}" for slip in stop.slips),
                    ]
                ),
            }
            for stop in lane.stops
        ],
        "stretches": stretches,
        "obstacle": lane.obstacle.title if lane.obstacle else "",
    }


def _odds(card: Card) -> str:
    """Of the maker's own check, in few enough words for the button."""
    bar = next((each.bar for each in card.sections if each.bar and not each.heading), None)
    return f"{bar[0].label} {percent(bar[0].chance)}" if bar else ""


def _cost(card: Card, sheet: TurnSheet, moves: int) -> str:
    """A card is of one move, so what several would spend is read from the tiles."""
    rows = dict(row for section in card.sections for row in section.rows)
    if moves > 1:
        spent = [each.resource.value for each in sheet.tiles if each.status is Spending.PLANNED]
    else:
        spent = rows[COSTS].lower().split(" + ") if COSTS in rows else []
    if "Slot" in rows:
        spent.append("a slot")
    if len(spent) > 2:
        # All in full would not fit the button.
        spent = [each.removesuffix(" action") for each in spent]
    return f"{COSTS} {' + '.join(spent)}" if spent else ""


def _catch(card: Card) -> Json:
    """Whom an area would reach."""
    caught = [each for each in card.sections if each.heading]
    friends = [str(each.heading) for each in caught if each.is_own]
    return {
        "title": f"Catches {len(caught) or 'nobody'}",
        "is_safe": not friends,
        "text": f"It catches your own {listed(friends)}." if friends else "No friends are in the area.",
    }


def _card(card: Card, summary: str) -> Json:
    """A note that only repeats the summary is left out."""
    return {
        "refusal": card.refusal.text if card.refusal else "",
        "notes": [as_json(each) for each in card.notes if str(each) != summary],
        "sections": [
            {
                "heading": as_json(section.heading),
                "is_own": section.is_own,
                "rows": [list(row) for row in section.rows if row[0] != COSTS],
                "caption": section.caption,
                "bar": [
                    {
                        "label": each.label,
                        "chance": each.chance,
                        "percent": percent(each.chance),
                        "tone": as_json(each.tone),
                        "hatch": each.hatch,
                    }
                    for each in section.bar
                    if each.chance
                ],
            }
            for section in card.sections
        ],
    }


def _threats(outlook: Outlook) -> list[Json]:
    return [
        {
            "is_ram": each.is_ram,
            "sign": each.sign,
            "tag": sentence(each.sign.removeprefix(each.by).partition("·")[0].strip()),
            "detail": each.headline,
            "warning": each.warning,
            "path": as_json(each.path if each.is_ram else (*each.path, outlook.box.centre)),
        }
        for each in (*outlook.rams, *outlook.worst_shots)
    ]
