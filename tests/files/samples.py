"""The stored files, one of each format, and the game that they make."""

from pathlib import Path

from game.files.library import open_game
from game.files.moves import move_lines, play_line
from game.rules.game import Game

STORED = Path(__file__).parent / "stored"


def stored(name: str) -> str:
    return (STORED / name).read_text(encoding="utf-8")


def yard_run() -> Game:
    game = open_game(STORED / "scenario.toml")
    for number, line in move_lines(stored("moves.txt")):
        play_line(game, number, line)
    return game
