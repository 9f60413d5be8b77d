"""Whom a draft offers by name, so that nobody has to find them on the board."""

from game.view.scene import Scene, Token

_MOST = 6


def nearest_enemies(scene: Scene) -> list[Token]:
    """Of whoever acts. A rider counts as its machine."""
    if scene.actor is None:
        return []
    own, side = scene.body(scene.actor), scene.actor.side
    bodies = (token for token, _ in scene.gaps if not token.aboard and token is not own)
    return [token for token in bodies if token.side is None or token.side != side][:_MOST]
