"""The messages that a seated page may send. Anything else is refused."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool, TypeAdapter

from game.rules.driving.helm import Resource
from game.view.drafts.draft import Picks

_FARTHEST = 10_000

Count = Annotated[int, Field(strict=True, ge=0, le=2**31)]
Short = Annotated[str, Field(max_length=300)]
Coordinate = Annotated[float, Field(strict=True, ge=-_FARTHEST, le=_FARTHEST)]
Whole = Annotated[int, Field(strict=True, ge=-_FARTHEST, le=_FARTHEST)]


class _Checked(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SentPicks(_Checked):
    offer: Short = ""
    step: Count = 0
    turn: Whole = 0
    pay: Resource | None = None
    point: tuple[Coordinate, Coordinate] | None = None
    targets: Annotated[tuple[Short, ...], Field(max_length=40)] = ()
    line: Count = 0
    power: Short = ""
    level: Count | None = None
    readied: Count = 0
    feet: Count | None = None

    def picks(self) -> Picks:
        return Picks(**dict(self))


class Timely(_Checked):
    """It counts only while its revision is the seat's latest."""

    revision: Count


class WantDraft(Timely):
    type: Literal["draft"]
    picks: SentPicks = SentPicks()


class Choose(Timely):
    type: Literal["choose"]
    choice: Annotated[tuple[Annotated[str, Field(max_length=2000)], ...], Field(min_length=1, max_length=20)]


class GiveRoll(Timely):
    type: Literal["roll"]
    shown: Count | None


class React(Timely):
    type: Literal["react"]
    option: Count | None


class Lend(Timely):
    type: Literal["lend"]


class TakeLesson(Timely):
    type: Literal["lesson"]
    act: Literal["open", "close", "next", "again", "show", "answer"]
    answer: Count = 0


class WatchAgain(Timely):
    type: Literal["again"]


class WantSheet(_Checked):
    type: Literal["sheet"]
    name: Short


class Measure(_Checked):
    type: Literal["measure"]
    start: tuple[Whole, Whole]
    end: tuple[Whole, Whole]


class SendPing(_Checked):
    type: Literal["ping"]
    square: tuple[Whole, Whole]


class AskUndo(_Checked):
    type: Literal["undo"]


class UseDice(_Checked):
    type: Literal["dice"]
    real: StrictBool


Request = (
    WantDraft
    | Choose
    | GiveRoll
    | React
    | Lend
    | TakeLesson
    | WatchAgain
    | WantSheet
    | Measure
    | SendPing
    | AskUndo
    | UseDice
)
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])
