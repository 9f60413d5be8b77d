"""Small pictures and Universal VTT files, as other programs write them."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image


def picture_bytes(size=(120, 80), kind="PNG", colour=(200, 40, 40)):
    """Its west half is `colour` and its east half blue."""
    image = Image.new("RGB", size, (40, 40, 200))
    image.paste(colour, (0, 0, size[0] // 2, size[1]))
    stream = BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(start, end, closed=True):
    return {"bounds": points(start, end), "closed": closed, "rotation": 0}


def vtt(size=(12, 8), origin=(0, 0), picture=None, **keys):
    resolution = {"map_size": points(size)[0], "map_origin": points(origin)[0], "pixels_per_grid": 10}
    return {"format": 0.3, "resolution": resolution, "image": b64encode(picture or b"").decode(), **keys}


def write_vtt(path, *arguments, **keys):
    path.write_text(json.dumps(vtt(*arguments, **keys)))
    return path
