import random
import shutil

import pytest
from PIL import Image

from game.files.checking import check_file
from game.files.content import garage
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.files.images import likenesses, pictures
from game.files.library import open_game
from game.files.saving import parties
from game.files.saving.saves import Autosaver, read_save, write_save
from game.files.scenarios.lineup import newly_built
from game.files.scenarios.scenario import read_scenario
from game.files.scenarios.writing import write_scenario
from game.files.storage.spool import Spool
from game.rules.commands import GmAdd
from game.rules.downtime import Camp
from game.rules.units.stat_block import StatBlock

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
SCENARIO = """
map = { grid = "......\\n......" }
creatures = [{ name = "Juno", statblock = "driver", at = [4, 0], portrait = 'art\\Juno.PNG' }]
[[machines]]
name = "Wasp"
design = "skirmisher"
at = [0, 0]
picture = "art/Car.png"
picture_facing = "east"
"""


@pytest.fixture(autouse=True)
def restart(monkeypatch):
    """Forgets every picture, as closing the game does."""

    def forget():
        monkeypatch.setattr(pictures, "_held", Spool())
        likenesses._read.cache_clear()

    forget()
    return forget


def paint(path, size=(40, 20), **options):
    """Blue, with a red right half."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (size[0] // 2, 0, *size))
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)
    return path


@pytest.fixture
def scene(tmp_path):
    paint(tmp_path / "art" / "Car.png")
    paint(tmp_path / "art" / "Juno.PNG", (30, 30))
    (path := tmp_path / "scene.toml").write_text(SCENARIO)
    return path


def sizes(state):
    return [likenesses.pixels(likenesses.key_of(unit)).size for unit in state.units]


def test_a_picture_is_turned_so_that_its_nose_is_up(scene):
    image = likenesses.pixels(read_scenario(scene).start.machines["Wasp"].design.picture)
    assert (image.size, image.getpixel((5, 0)), image.getpixel((5, 39))) == ((20, 40), RED, BLUE)


def test_a_photograph_is_stood_upright_shrunk_and_stripped(tmp_path):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "at home"})
    key = likenesses.read_likeness(paint(tmp_path / "photo.jpg", (2000, 1000), exif=exif))
    assert pictures.size_of(key) == (256, 512)
    assert b"at home" not in pictures.held(key)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "I;16", "RGBA"])
def test_every_kind_of_png_is_read(tmp_path, mode):
    Image.new(mode, (600, 600)).save(tmp_path / "kind.png")
    assert likenesses.pixels(likenesses.read_likeness(tmp_path / "kind.png")).size == (512, 512)


def test_a_picture_too_large_to_shrink_is_refused(tmp_path):
    Image.new("1", (8001, 8000)).save(tmp_path / "vast.png")
    with pytest.raises(FileError, match="64 million pixels"):
        likenesses.read_likeness(tmp_path / "vast.png")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("suffix", [".png", ".jpg", ".webp"])
def test_mangled_pictures_give_only_clear_errors(tmp_path, suffix):
    dice, exif, refused = random.Random(3), Image.Exif(), 0
    exif[0x0112] = 6
    sound = paint(tmp_path / f"sound{suffix}", exif=exif).read_bytes()
    for number in range(150):
        data = bytearray(sound)
        data[dice.randrange(60)] = dice.randrange(256)
        (path := tmp_path / f"{number}{suffix}").write_bytes(data)
        try:
            assert likenesses.pixels(likenesses.read_likeness(path))
        except FileError:
            refused += 1
    assert refused > 10


def test_a_save_and_an_edited_scenario_carry_their_pictures(scene, tmp_path, restart):
    saver = Autosaver(tmp_path / "kept" / "save.json")
    saver.save(open_game(scene))
    saver.flush()
    before = read_scenario(scene)
    (tmp_path / "edited").mkdir()
    write_scenario(before, tmp_path / "edited" / "copy.toml", load_catalogue())
    shutil.rmtree(tmp_path / "art")
    (tmp_path / "kept").rename(tmp_path / "moved")
    restart()
    assert sizes(read_save(tmp_path / "moved" / "save.json").state) == [(20, 40), (30, 30)]
    restart()
    after = read_scenario(tmp_path / "edited" / "copy.toml").start
    assert (list(after.units), sizes(after)) == (list(before.start.units), [(20, 40), (30, 30)])


def test_a_save_carries_the_picture_of_a_unit_that_came_later_and_was_undone(scene, tmp_path, restart):
    game = open_game(scene)
    key = likenesses.read_likeness(paint(tmp_path / "late.png", (8, 8)))
    game.play(GmAdd("Late", "late", StatBlock(10, 5, portrait=key), to=(5, 1)))
    game.undo()
    (tmp_path / "kept").mkdir()
    write_save(game, tmp_path / "kept" / "save.json")
    restart()
    game = read_save(tmp_path / "kept" / "save.json")
    game.redo()
    assert likenesses.pixels(game.state.creatures["Late"].stats.portrait).size == (8, 8)


def test_the_garage_and_the_fleet_keep_copies_of_their_own(tmp_path, restart, user_folder):
    key = likenesses.read_likeness(paint(tmp_path / "car.png"))
    garage.save_design("Dart", "skirmisher", 3, [], key)
    garage.save_creature("Juno", StatBlock(10, 5, portrait=key))
    (tmp_path / "car.png").unlink()
    restart()
    catalogue = load_catalogue()
    assert catalogue.numbers_of(catalogue.designs["dart"]).picture == key
    dart = newly_built(catalogue.designs["dart"], catalogue)
    assert dart.design.picture == catalogue.creatures["juno"].stats.portrait == key
    parties.write_party(Camp({"Dart": dart}))
    shutil.rmtree(user_folder / "content")
    restart()
    assert likenesses.pixels(parties.read_party().machines["Dart"].design.picture).size == (40, 20)


def test_a_content_file_pictures_any_machine_and_a_scenario_can_take_that_away(content, tmp_path):
    paint(content("mine.toml", '[frames.skirmisher]\npicture = "car.png"').with_name("car.png"))
    assert likenesses.pixels(load_catalogue().rig("skirmisher", 5, ["spikes"]).picture).size == (40, 20)
    (path := tmp_path / "scene.toml").write_text(SCENARIO.replace("art/Car.png", ""))
    write_scenario(read_scenario(path), path, load_catalogue())
    assert read_scenario(path).start.machines["Wasp"].design.picture is None


def test_a_lost_picture_costs_only_the_picture(scene, tmp_path):
    (tmp_path / "art" / "Juno.PNG").unlink()
    car = tmp_path / "art" / "Car.png"
    car.write_bytes(car.read_bytes()[:60])
    assert check_file(scene, load_catalogue()).splitlines() == [
        "a scenario with 1 machine and 1 creature",
        'Wasp: The picture "art/Car.png" cannot be used (the picture is damaged or cut short), '
        "so drawn art is shown.",
        'Juno: The picture "art\\Juno.PNG" is missing or damaged, so drawn art is shown.',
    ]
