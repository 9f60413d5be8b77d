"""What a game costs each side, what decides it, and whether that hangs on how it is played, in words."""

from game.lab import verdicts
from game.lab.comparison import StyleCheck
from game.lab.report import Report
from game.lab.tally import Toll
from game.lab.verdicts import Verdict, wins_among
from game.words.text import Tone, listed, percent

COSTS = {Toll.DOWN: "Anyone down", Toll.DYING: "Left dying", Toll.DEAD: "Anyone dead"}


def possible_costs(report: Report, side: str) -> list[Toll]:
    """Those who make no death saves are only ever down, unless a weapon destroys them."""
    creatures = report.trial.start.creatures.values()
    is_mortal = any(each.stats.death_saves and each.side == side for each in creatures)
    return [cost for cost in Toll if is_mortal or cost is Toll.DOWN or report.cost(cost)[side].value]


def toll(report: Report) -> Verdict:
    """For the party's side, or else the first."""
    party = report.trial.start.party_side
    side = party.name if party else report.trial.sides[0]
    title = f"{side}: someone goes down in {percent(report.any_down[side].value)} of games"
    if Toll.DEAD in possible_costs(report, side):
        dead, dying = (percent(report.cost(cost)[side].value) for cost in (Toll.DEAD, Toll.DYING))
        deaths = f"Someone dies in {dead}, and is left dying in {dying}."
    else:
        deaths = "None of them makes death saves, so deaths are not counted."
    decider, share = next(iter(report.decided_by.items()))
    return Verdict(title, f"{deaths} {decider.label} decides {percent(share.value)} of games.", Tone.STRONG)


def on_styles(check: StyleCheck) -> Verdict:
    """A change counts only if chance cannot explain the difference in the results behind it."""
    if not (upsets := style_upsets(check)):
        reason = f"{wins_among(check.side, check.reports)}."
        return Verdict("No style clearly changes the verdict", reason, Tone.GOOD)
    changes = [f"“{finding}” with {listed(names, 'or')}" for finding, names in upsets.items()]
    reason = f"It is “{_finding(check.baseline)}” as it stands, but {'; '.join(changes)}."
    return Verdict("The verdict changes with style", reason, Tone.WARNING)


def style_upsets(check: StyleCheck) -> dict[str, list[str]]:
    """Each other verdict, with the variants that give it."""
    upsets: dict[str, list[str]] = {}
    for each in check.variants:
        is_clear = any(each.gain(side).sign for side in (*check.baseline.trial.sides, None))
        if is_clear and _finding(each.report) != _finding(check.baseline):
            upsets.setdefault(_finding(each.report), []).append(each.name)
    return upsets


def _finding(report: Report) -> str:
    """The verdict, however sure it is."""
    title = verdicts.fairness(report).title.removeprefix("Probably ")
    return title[0].lower() + title[1:]
