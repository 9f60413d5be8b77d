"""Somebody who has nothing but the messages that a page is sent."""

import json

from game.match.seats import Seat
from game.web.seat_page import SeatPage


class Table:
    has_real_dice = False

    def __init__(self):
        self.asked = []

    def ask_undo(self):
        self.asked.append("undo")

    def ping(self, square):
        self.asked.append(square)

    def use_real_dice(self, real):
        self.has_real_dice = real


def seat_for(state, side):
    return Seat(
        frozenset(name for name, each in state.creatures.items() if each.side == side), frozenset([side])
    )


class Guest:
    def __init__(self, match, seat):
        self.table, self.heard = Table(), []
        self.page = SeatPage(match, seat, self.table)
        self._take(self.page.hello())

    def listen(self):
        return self._take(self.page.news())

    def send(self, type, **fields):
        return self._take([*self.page.receive({"type": type, **fields}), *self.page.news()])

    def ask(self, type, **fields):
        return self.send(type, revision=self.state["revision"], **fields)

    def draft(self, **picks):
        draft = self.ask("draft", picks=picks)[0]["draft"]
        if lane := draft["lane"]:
            # A page paints the lane and the slider by their stretches.
            assert sum(each["length"] for each in lane["stretches"]) == len(lane["stops"]) - 1
        return draft

    def pick(self, *labels, **picks):
        """The draft after pressing the buttons of those names, and then pointing."""
        draft = self.draft()
        for label in labels:
            buttons = [*draft["offers"], *(each for row in draft["rows"] for each in row["options"])]
            draft = self.draft(**next(each["picks"] for each in buttons if each["label"] == label))
        return self.draft(**draft["picks"] | picks) if picks else draft

    def confirm(self, draft):
        assert draft["choice"], draft["card"] or draft["hint"]
        replies = self.ask("choose", choice=draft["choice"])
        assert [each["type"] for each in replies] == ["state"], replies

    def end_turn(self):
        self.confirm(self.draft(offer="end"))

    def wander(self, chance):
        """A draft reached by pressing and pointing at random."""
        offers = [each for each in self.state["draft"]["offers"] if not each["is_dim"]]
        draft = self.draft(**chance.choice(offers)["picks"]) if offers else self.draft(offer="end")
        return self.fill_in(draft, chance)

    def fill_in(self, draft, chance):
        if draft["lane"]:
            draft = self.draft(**draft["picks"] | {"step": chance.randrange(len(draft["lane"]["stops"]))})
        if draft["is_aimed"]:
            squares = [square for region in draft["regions"] for square in region["squares"]]
            boxes = [each["box"] for each in self.state["scene"]["tokens"]]
            x, y = chance.choice(squares or [(each["x"], each["y"]) for each in boxes])
            draft = self.draft(**draft["picks"] | {"point": [x + 0.5, y + 0.5]})
        pressed = set()
        while row := next((each for each in draft["rows"] if each["title"] not in pressed), None):
            pressed.add(row["title"])
            options = [each for each in row["options"] if not each["is_dim"]]
            if options and (not draft["choice"] or chance.random() < 0.6):
                draft = self.draft(**chance.choice(options)["picks"])
        return draft

    def answer(self, chance):
        """Whether there was a roll or a reaction to answer."""
        roll, reaction = self.state["roll"], self.state["reaction"]
        if roll:
            self.ask("roll", shown=chance.choice([None, *range(1, len(roll["faces"]) + 1)]))
        elif reaction:
            self.ask("react", option=chance.choice([None, *range(len(reaction["options"]))]))
        return bool(roll or reaction)

    def token(self, name):
        return next((each for each in self.state["scene"]["tokens"] if each["name"] == name), None)

    def _take(self, messages):
        texts = [json.dumps(each, allow_nan=False) for each in messages]
        self.heard += texts
        messages = list(map(json.loads, texts))
        self.state = next(
            (each for each in messages if each["type"] == "state"), getattr(self, "state", None)
        )
        return messages
