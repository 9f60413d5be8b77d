"""Uses each part of a built program that needs files or processes of its own, away from the checkout."""

import json
import subprocess
import tempfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

_COMMANDS = (
    "shot dead-mans-bend shot.png",
    "chase chase.toml --seed 1",
    "sim out-of-road --games 40 --jobs 2 --plot plot.png",
    "sim out-of-road --games 4 --jobs 1 --plot plot.svg",
    "sim out-of-road --games 4 --jobs 1 --plot plot.pdf",
)
_PATIENCE = 120


def check(program: Path) -> None:
    """Raises an error if anything fails."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as away:
        for command in _COMMANDS:
            subprocess.run([program, *command.split()], cwd=away, check=True, stdout=subprocess.DEVNULL)
        line = [str(program), "host", "dead-mans-bend", "--port", "0", "--json", "--save", "hosted.json"]
        with subprocess.Popen(line, cwd=away, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host:
            try:
                assert host.stdout
                link = json.loads(host.stdout.readline())["watch"]
                build_opener(ProxyHandler({})).open(link, timeout=_PATIENCE).close()
            finally:
                host.terminate()
