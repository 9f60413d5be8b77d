"""A chase as a file, which says how it was made and shows whether it has been touched since."""

import shlex
from hashlib import sha256
from pathlib import Path

from game.chases.generator import Chase
from game.chases.order import Order
from game.files.catalogue import Catalogue
from game.files.disk import exists, read_text, write_atomically
from game.files.errors import FileError
from game.files.spelling import tidy
from game.files.writing import scenario_text


def write_chase(chase: Chase, path: Path, catalogue: Catalogue) -> None:
    """It replaces whatever is there; ask `is_replaceable` first."""
    text = f"# {_command(chase.order)}\n{scenario_text(chase.scenario, catalogue)}"
    write_atomically(path, (_seal(text) + text).encode())


def is_replaceable(path: Path) -> bool:
    """Whether writing there loses nothing: no file, an empty one, or a chase just as it was generated."""
    if not exists(path):
        return True
    try:
        text = read_text(path).replace("\r\n", "\n") if path.is_file() else None
    except FileError:
        return False
    return text is not None and (not text or text.startswith(_seal(text.partition("\n")[2])))


def _seal(text: str) -> str:
    return f"# Generated, with checksum {sha256(text.encode()).hexdigest()[:12]}, by\n"


def _command(order: Order) -> str:
    options = [
        ("seed", str(order.seed)),
        ("kind", order.kind),
        ("length", order.length),
        ("difficulty", order.difficulty),
        ("runner", order.runner),
        *(("pursuer", rig) for rig in order.pursuers),
    ]
    given = (f"--{option} {shlex.quote(tidy(value))}" for option, value in options if value)
    return " ".join(["fulltilt chase OUT.toml", *given])
