"""What differs from one computer to the next, outside the window."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.files.errors import FileError
from game.files.storage.disk import write_atomically
from tests.systems import home_at


def scanned(monkeypatch, times):
    """A virus scanner has the file for so many tries."""
    refusals, replace = [PermissionError(13, "Access is denied")] * times, Path.replace

    def held(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("game.files.storage.disk.time.sleep", lambda _: None)


def test_a_write_waits_for_a_virus_scanner_but_not_for_ever(tmp_path, monkeypatch):
    path = tmp_path / "save.json"
    scanned(monkeypatch, 3)
    write_atomically(path, b"first")
    scanned(monkeypatch, 1000)
    with pytest.raises(FileError, match="cannot be written: access is denied"):
        write_atomically(path, b"second")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"first"]


def fulltilt(folder, *arguments, first=""):
    """As a program of its own, with its output redirected."""
    line = [sys.executable, "-c", f"import sys; {first}\nfrom game.cli import app; app()", *arguments]
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONIOENCODING"}
    return subprocess.run(
        line, capture_output=True, check=False, cwd=folder, env=environment | home_at(folder)
    )


def test_redirected_output_is_utf_8_whatever_the_code_page(tmp_path):
    code_page = "sys.stdout.reconfigure(encoding='cp1252'); sys.stderr.reconfigure(encoding='cp1252')"
    (tmp_path / "turn.txt").write_text("drive 100\nturn right 90\n", encoding="utf-8")
    assert "°" in fulltilt(tmp_path, "run", "dead-mans-bend", "turn.txt", first=code_page).stdout.decode()
    assert "Жук−1" in fulltilt(tmp_path, "check", "Жук−1.toml", first=code_page).stderr.decode()


@pytest.mark.parametrize("line", ["", "shot tollgate a.png", "host tollgate --port 0", "export a.json a.gif"])
def test_plain_pygame_is_named_with_its_cure(tmp_path, line):
    (tmp_path / "pygame.py").write_text("class Surface: ...\n", encoding="utf-8")
    done = fulltilt(tmp_path, *line.split())
    assert done.returncode == 2
    assert b"pip uninstall -y pygame pygame-ce" in done.stderr and b"Traceback" not in done.stderr
