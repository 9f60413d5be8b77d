"""All that a page shows beside the board: who is waited for, the questions, the log and the sheets."""

from itertools import islice

from game.paint.unit_art import icon_for
from game.view.bearings import position_text
from game.view.plain import as_json
from game.view.scene import CreatureToken, Scene
from game.view.unit_sheet import Berth, FeatureRow, Footnote, Heading, Readiness, SheetRow
from game.view.view import View
from game.web.page.staging import Json
from game.words import terms

_LOG_ENTRIES = 20


def is_wanted(view: View) -> bool:
    """Whether the game waits for this seat."""
    return bool(view.roll or view.reaction) or is_choosing(view)


def is_choosing(view: View) -> bool:
    return view.prompt.is_open and view.match.wanted is None and not view.state.result


def standing(view: View, scene: Scene) -> Json:
    """`scene` is the last that the seat was shown."""
    own = [
        each.name
        for each in scene.tokens.values()
        if isinstance(each, CreatureToken) and view.seat.plays(each.name)
    ]
    me = next((name for name in (scene.turn[1], *scene.to_come, *own) if name in own), None)
    roll, reaction, recap, account = view.roll, view.reaction, view.recap(scene.moves), view.account()
    return {
        "title": view.title,
        "own": own,
        "me": me,
        **_heading(view, scene, me),
        "position": position_text(scene, me) if me else "",
        "roll": roll
        and {
            "name": roll.name,
            "request": roll.request,
            "faces": roll.faces,
            "span": roll.span,
            "bonus": roll.dice.bonus,
            "story": as_json(roll.story),
        },
        "reaction": reaction
        and {
            "question": reaction.question,
            "options": [{"label": each.label, "detail": each.detail} for each in reaction.options],
        },
        "recap": as_json(recap.lines) if recap else [],
        "log": [
            {"key": f"{number} {entry}", "title": as_json(entry.title), "lines": as_json(entry.lines)}
            for number, entry in islice(view.log(scene.moves), _LOG_ENTRIES)
        ],
        "goals": [as_json(each.text) for each in view.goals()],
        "countdowns": [each.text for each in scene.countdowns],
        "outcome": as_json(scene.outcome),
        "account": as_json(list(account.lines())) if account else [],
    }


def _heading(view: View, scene: Scene, me: str | None) -> Json:
    limit = f" of {scene.round_limit}" if scene.round_limit else ""
    round_ = f"Round {scene.round}{limit}"
    is_out_of_turn = scene.actor is not None and not view.seat.plays(scene.actor.name)
    waits = f"{scene.turn[1]}’s turn waits for you" if is_out_of_turn else "The game waits for you"
    if scene.outcome:
        mode, heading, detail = "over", scene.outcome.headline, view.title
    elif roll := view.roll:
        mode, heading, detail = "roll", f"Roll now, {roll.roller.name}", waits
    elif reaction := view.reaction:
        mode, heading, detail = "reaction", f"React, {reaction.creature.name}?", waits
    elif is_choosing(view) and (actor := scene.actor):
        health = f" · HP {actor.health}" if actor.health else ""
        mode, heading, detail = "turn", f"Your turn, {actor.name}", f"{actor.place or 'On foot'}{health}"
    elif isinstance(token := scene.tokens.get(me or ""), CreatureToken):
        mode, heading = "waiting", "Waiting" if token.is_up else f"{me} is down"
        detail = f"{round_} · HP {token.health}" if token.is_up else " · ".join(token.states)
    else:
        mode, heading, detail = "watching", view.title or "Watching", round_
    return {"mode": mode, "heading": heading, "detail": detail}


def sheet_message(view: View, name: str) -> Json:
    """Of a unit in the seat's scene. A stranger's has no numbers."""
    sheet = view.sheet(name)
    if sheet is None:
        return {"type": "sheet", "name": name, "summary": "", "figures": [], "rows": []}
    return {
        "type": "sheet",
        "name": name,
        "summary": f"{sheet.kind} · {sheet.speed}",
        "figures": [[each.value, f"{each.name} {each.qualifier}".strip()] for each in sheet.figures],
        "rows": [row for each in sheet.rows if (row := _sheet_row(each))],
    }


def _sheet_row(row: SheetRow) -> Json | None:
    match row:
        case Heading(title, note):
            return {"heading": title, "text": note}
        case FeatureRow(icon, name, summary, _, stand_in):
            return {"icon": icon_for(icon, stand_in), "name": name, "text": summary}
        case Berth(role, cover, rider):
            text = rider.tip if rider else f"Empty, {terms.COVERS[cover]}"
            return {"icon": "person", "name": role, "text": text}
        case Readiness(text) | Footnote(text):
            return {"text": text}
    return None
