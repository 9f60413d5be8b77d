"""A chase on a Universal VTT map with a 6144×3456 picture, as large as users' maps commonly come."""

import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

SCENARIO = """
map = "desert.dd2vtt"
machines = [
    { name = "Jackal", side = "Us", design = "skirmisher", at = [10, 12] },
    { name = "Mule", side = "Them", design = "hauler", at = [1, 18] },
]
creatures = [
    { name = "Vex", side = "Us", statblock = "ace", aboard = "Jackal", station = "helm", initiative = 9 },
    { name = "Ash", side = "Them", statblock = "driver", aboard = "Mule", station = "helm", initiative = 1 },
]
"""


def pictured(folder: Path) -> Path:
    grain = np.random.default_rng(1).normal((200, 170, 120), 9, (432, 768, 3)).astype(np.uint8)
    stream = BytesIO()
    Image.fromarray(grain).resize((6144, 3456), Image.Resampling.BICUBIC).save(stream, "WEBP", method=0)
    vtt = {
        "resolution": {"map_size": {"x": 48, "y": 27}, "pixels_per_grid": 128},
        "line_of_sight": [[{"x": x, "y": 4 + x % 3} for x in range(48)]],
        "image": b64encode(stream.getvalue()).decode(),
    }
    (folder / "desert.dd2vtt").write_text(json.dumps(vtt))
    (folder / "desert.toml").write_text(SCENARIO)
    return folder / "desert.toml"
