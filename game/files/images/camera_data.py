"""A picture without its camera data, and the right way up.

Stripping copies the blocks that make up its pixels and colours, so nothing is decoded and nothing is
lost. A file that is cut short stays so, for its decoder to find.
"""

import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from PIL.ImageFile import ImageFile

_PNG_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"pHYs"}
_WEBP_CHUNKS = {b"VP8X", b"VP8 ", b"VP8L", b"ALPH", b"ANIM", b"ANMF", b"ICCP"}
_WEBP_HAS_EXIF_OR_XMP = 0b1100

_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"
_JPEG_FIRST_NOTE = b"\xff\xe0"
"""From here up, a marker begins an application's data or a comment."""
_JPEG_COLOURS = re.compile(rb"\xff(?:\xe0..JFIF\0|\xe2..ICC_PROFILE\0|\xee..Adobe)", re.DOTALL)

_ORIENTATION = 0x0112
_WEBP_QUALITY = 85


def stripped(data: bytes, format: str) -> bytes:
    return _STRIPPERS[format](data)


def upright(image: "ImageFile", data: bytes) -> bytes:
    """Turned as its orientation tag says, in the same format. One that needs no turn is not decoded."""
    from PIL.Image import Transpose

    orientation = _orientation(image, data)
    turn = {
        2: Transpose.FLIP_LEFT_RIGHT,
        3: Transpose.ROTATE_180,
        4: Transpose.FLIP_TOP_BOTTOM,
        5: Transpose.TRANSPOSE,
        6: Transpose.ROTATE_270,
        7: Transpose.TRANSVERSE,
        8: Transpose.ROTATE_90,
    }.get(orientation)
    if turn is None:
        return data
    turned, stream = image.transpose(turn), BytesIO()
    options = _encoding(image, data, on_its_side=orientation >= 5)
    turned.save(stream, image.format, icc_profile=image.info.get("icc_profile"), **options)
    return stream.getvalue()


def _orientation(image: "ImageFile", data: bytes) -> int:
    from PIL.Image import Image

    if image.format == "PNG":
        # The tag may follow the pixels, and a PNG's own `getexif` would decode them all to look.
        for name, chunk in _png_chunks(data):
            if name == b"eXIf":
                image.info["exif"] = bytes(chunk[8:-4])
    with suppress(SyntaxError, ValueError, TypeError, IndexError, struct.error):
        return int(Image.getexif(image).get(_ORIENTATION, 1))
    return 1


def _encoding(image: "ImageFile", data: bytes, on_its_side: bool) -> dict[str, Any]:
    from PIL.JpegImagePlugin import JpegImageFile, get_sampling

    if isinstance(image, JpegImageFile):
        # Rounding by the same table, turned with the picture, loses next to nothing more.
        order = [8 * (n % 8) + n // 8 if on_its_side else n for n in range(64)]
        tables = [[table[n] for n in order] for table in image.quantization.values()]
        return {"qtables": tables, "subsampling": "4:2:0" if get_sampling(image) == 2 else "4:4:4"}
    if image.format == "PNG":
        return {"compress_level": 5}
    if any(name == b"VP8L" for name, _ in _webp_chunks(data)):
        return {"lossless": True, "quality": 0, "method": 1}
    return {"quality": _WEBP_QUALITY, "method": 0}


def _png_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at, name = 8, b""
    while at < len(data) and name != b"IEND":
        name, end = data[at + 4 : at + 8], at + 12 + int.from_bytes(data[at : at + 4], "big")
        yield name, memoryview(data)[at:end]
        at = end


def _webp_chunks(data: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at, last = 12, min(len(data), 8 + int.from_bytes(data[4:8], "little"))
    while at < last:
        size = int.from_bytes(data[at + 4 : at + 8], "little")
        end = at + 8 + size + size % 2
        yield data[at : at + 4], memoryview(data)[at:end]
        at = end


def _png(data: bytes) -> bytes:
    kept = bytearray(data[:8])
    for name, chunk in _png_chunks(data):
        if name in _PNG_CHUNKS:
            kept += chunk
    return bytes(kept)


def _webp(data: bytes) -> bytes:
    kept = bytearray(data[:12])
    for name, chunk in _webp_chunks(data):
        if name in _WEBP_CHUNKS:
            kept += chunk
    kept[4:8] = (len(kept) - 8).to_bytes(4, "little")
    if kept[12:16] == b"VP8X":
        kept[20] &= ~_WEBP_HAS_EXIF_OR_XMP
    return bytes(kept)


def _jpeg(data: bytes) -> bytes:
    """It stops at the picture's end, after which a phone may add previews and a film, with their own tags."""
    kept, at = bytearray(data[:2]), 2
    while found := _JPEG_MARKER.search(data, at):
        marker, start = found[0], found.start()
        if marker == _JPEG_END:
            return bytes(kept + marker)
        at = start + 2 + int.from_bytes(data[start + 2 : start + 4], "big")
        if marker == _JPEG_SCAN:
            following = _JPEG_MARKER.search(data, at)
            at = following.start() if following else len(data)
        if marker < _JPEG_FIRST_NOTE or _JPEG_COLOURS.match(data, start):
            kept += memoryview(data)[start:at]
    return bytes(kept)


_STRIPPERS: dict[str, Callable[[bytes], bytes]] = {"PNG": _png, "JPEG": _jpeg, "WEBP": _webp}
