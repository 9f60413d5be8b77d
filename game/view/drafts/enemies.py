"""Whom a draft offers by name, so that nobody has to find them on the board."""

from game.view.drafts.draft import Option, OptionRow, Picks
from game.view.scene import Scene, Token

_MOST = 6


def enemy_places(title: str, scene: Scene, picks: Picks) -> tuple[OptionRow, ...]:
    """A row that points at each of the nearest, if there are any."""
    gaps = {token.name: feet for token, feet in scene.gaps}
    options = tuple(
        Option(
            each.name,
            picks._replace(point=each.box.centre),
            picks.point == each.box.centre,
            detail=f"{gaps[each.name]} ft",
            unit=each.name,
        )
        for each in nearest_enemies(scene)
    )
    return (OptionRow(title, options),) if options else ()


def nearest_enemies(scene: Scene) -> list[Token]:
    """Of whoever acts. A rider counts as its machine."""
    if scene.actor is None:
        return []
    own, side = scene.body(scene.actor), scene.actor.side
    bodies = (token for token, _ in scene.gaps if not token.aboard and token is not own)
    return [token for token in bodies if token.side is None or token.side != side][:_MOST]
