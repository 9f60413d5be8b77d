"""A map's picture is copied without its camera data, and the right way up."""

import shutil
import tracemalloc
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps, PngImagePlugin

from game.files.boards.maps import read_map
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.images import pictures
from game.files.library import open_game
from game.files.saving.saves import read_save, write_save
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from game.files.storage.spool import Spool
from tests.files.test_users_maps import forget  # noqa: F401
from tests.files.users_maps import write_vtt

SECRET = b"12 Acacia Avenue"
SCENARIO = """
map = {{ picture = "{}", grid = "....\\n...." }}
creatures = [{{ name = "Vex", statblock = "driver", at = [1, 1] }}]
"""
KINDS = {
    "jpeg": ("JPEG", "RGB", {}),
    "progressive": ("JPEG", "RGB", {"progressive": True, "subsampling": 0, "restart_marker_rows": 1}),
    "grey": ("JPEG", "L", {}),
    "cmyk": ("JPEG", "CMYK", {}),
    "png": ("PNG", "RGBA", {}),
    "palette": ("PNG", "P", {"transparency": 0}),
    "webp": ("WEBP", "RGBA", {}),
    "lossless": ("WEBP", "RGB", {"lossless": True}),
}
every_kind = pytest.mark.parametrize("kind", KINDS)


def photo(kind="jpeg", orientation=1):
    """With the secret in every place that its format has for one."""
    format, mode, options = KINDS[kind]
    grain = np.random.default_rng(1).integers(0, 255, (4, 6, 4), np.uint8)
    image = Image.fromarray(grain).convert("RGBA" if mode == "RGBA" else "RGB")
    exif, text, stream = Image.Exif(), PngImagePlugin.PngInfo(), BytesIO()
    exif[0x0112], exif[0x8825] = orientation, {2: (51.0, 30.0, 0.0), 27: SECRET}
    text.add_text("Place", SECRET)
    text.add_itxt("XML:com.adobe.xmp", SECRET)
    notes = {"exif": exif, "xmp": SECRET, "comment": SECRET, "pnginfo": text}
    image.resize((123, 77)).convert(mode).save(stream, format, **options, **notes)
    return stream.getvalue() + b"\xff\xd8\xff\xc0 a phone's film, at " + SECRET


def pixels(data):
    return np.asarray(ImageOps.exif_transpose(Image.open(BytesIO(data))).convert("RGBA"), int)


def is_clean(data):
    image = Image.open(BytesIO(data))
    return SECRET not in data and not image.getexif() and not getattr(image, "text", None)


def scenario_with(folder, data, name="mat.jpg"):
    (folder / name).write_bytes(data)
    (folder / "mat.toml").write_text(SCENARIO.format(name))
    return folder / "mat.toml"


def copy_in(folder):
    (copy,) = folder.glob("picture-*")
    return copy.read_bytes()


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@every_kind
def test_stripping_changes_no_pixel_and_a_second_time_nothing(kind):
    data = pictures.held(key := pictures.hold(photo(kind)))
    assert is_clean(data) and len(data) < len(photo(kind))
    assert np.array_equal(pixels(data), pixels(photo(kind)))
    assert pictures.hold(data) == key


@every_kind
@pytest.mark.parametrize("orientation", range(2, 9))
def test_a_picture_is_turned_as_its_tag_says(kind, orientation):
    original = photo(kind, orientation)
    data = pictures.held(pictures.hold(original))
    assert is_clean(data) and len(data) < 2 * len(original)
    error = np.abs(pixels(data) - pixels(original)).mean()
    assert error == 0 if kind in ("png", "palette", "lossless") else error < 3


def test_a_tag_after_a_pngs_pixels_counts():
    data = photo("png", 6)
    start = data.index(b"eXIf") - 4
    chunk = data[start : start + 12 + int.from_bytes(data[start : start + 4], "big")]
    moved = data.replace(chunk, b"").replace(b"\0\0\0\0IEND", chunk + b"\0\0\0\0IEND")
    assert pictures.size_of(pictures.hold(moved)) == (77, 123)


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp"])
def test_every_copy_is_clean_and_upright(tmp_path, out, kind):
    path = scenario_with(tmp_path, photo(kind, 6))
    write_save(open_game(path), out / "game.json")
    write_scenario(read_scenario(path), out / "copy.toml", load_catalogue())
    assert is_clean(copy_in(out)) and Image.open(BytesIO(copy_in(out))).size == (77, 123)
    assert (tmp_path / "mat.jpg").read_bytes() == photo(kind, 6)
    embedded = read_map(write_vtt(tmp_path / "a.dd2vtt", (8, 12), picture=photo(kind, 6))).picture
    assert pictures.held(embedded.key) == copy_in(out)


def test_an_early_save_shows_its_picture_as_it_did_and_spreads_no_tags(tmp_path, out, forget):  # noqa: F811
    """The first release copied a picture whole, named it for all of its bytes, and drew it unturned."""
    data, old = photo("jpeg", 6), tmp_path / "old"
    old.mkdir()
    game = open_game(scenario_with(tmp_path, data))
    write_save(game, out / "game.json")
    text = (out / "game.json").read_text().replace(game.state.board.picture.key, pictures.key_for(data))
    (old / "game.json").write_text(text)
    scenario_with(old, data, pictures.key_for(data))
    shutil.rmtree(out)
    out.mkdir()
    forget()
    game = read_save(old / "game.json")
    assert pictures.size_of(game.state.board.picture.key) == (123, 77)
    assert read_scenario(old / "mat.toml").start.board.picture == game.state.board.picture
    write_save(game, out / "game.json")
    assert is_clean(copy_in(out)) and copy_in(old) == data
    forget()
    assert not pictures.absence(read_save(out / "game.json").state.board.picture)


@every_kind
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_spoilt_photo_is_held_or_refused(kind):
    dice, whole = np.random.default_rng(2), photo(kind, 6)
    for _ in range(150):
        data = bytearray(whole[: dice.integers(4, len(whole))] if dice.random() < 0.3 else whole)
        data[dice.integers(3, min(len(data), 400))] = dice.integers(256)
        try:
            key = pictures.hold(bytes(data))
        except FileError as error:
            assert "picture" in error.cause
        else:
            assert pictures.hold(pictures.held(key)) == key


def test_a_game_writes_its_picture_after_the_original_is_deleted_and_other_maps_are_opened(tmp_path, out):
    game = open_game(scenario_with(tmp_path, photo()))
    for kind in KINDS:
        pictures.hold(photo(kind, 3))
    (tmp_path / "mat.jpg").unlink()
    write_save(game, out / "game.json")
    assert np.array_equal(pixels(copy_in(out)), pixels(photo()))


def test_a_spool_keeps_bytes_out_of_memory_or_with_no_disk_in_it(monkeypatch, tmp_path):
    spool = Spool()
    with monkeypatch.context() as patch:
        patch.setattr("tempfile.tempdir", str(tmp_path / "nowhere"))
        spool.put("first", b"one")
    tracemalloc.start()
    spool.put("second", bytes(5_000_000))
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000
    assert [spool.get(key) for key in ("first", "second", "third")] == [b"one", bytes(5_000_000), None]


def test_a_photo_that_is_cut_short_costs_only_itself(tmp_path):
    key = open_game(scenario_with(tmp_path, photo("jpeg", 6)[:-400])).state.board.picture.key
    assert SECRET not in pictures.held(key)
    with pytest.raises(FileError, match="damaged or cut short"):
        pictures.check_pixels(key)
