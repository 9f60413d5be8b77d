from dataclasses import replace

import pytest

from game.files.content.catalogue import Build
from game.files.content.garage import delete_creature, delete_design, owns_design, save_creature, save_design
from game.files.content.loading import load_catalogue
from game.files.errors import FileError
from game.rules.space.grid import Size
from game.rules.units.stats import Cover
from tests.files.samples import stored


def test_the_frames_have_the_rulebooks_numbers():
    frames = load_catalogue().frames.values()
    assert [
        (each.size, each.ac, each.hp, each.speed, each.slots, each.interior_cover) for each in frames
    ] == [
        (Size.LARGE, 15, 60, 60, 3, Cover.NONE),
        (Size.HUGE, 17, 90, 45, 4, Cover.HALF),
        (Size.GARGANTUAN, 19, 150, 35, 5, Cover.THREE_QUARTERS),
    ]


def test_everything_bundled_has_its_art():
    from game.files.boards import maps
    from game.paint.art import MACHINES, PORTRAITS
    from game.paint.scenery import THEMES

    catalogue = load_catalogue()
    assert {design.art for design in catalogue.machines.values()} <= set(MACHINES)
    assert {ready.stats.portrait for ready in catalogue.creatures.values()} <= set(PORTRAITS)
    assert set(maps.THEMES) == set(THEMES)


def test_a_user_adds_content_and_overrides_key_by_key(content):
    content("mine.toml", stored("content.toml"))
    catalogue = load_catalogue()
    assert not catalogue.problems
    gun = catalogue.components["mounted-weapon"].station.weapon
    assert (gun.range, str(gun.damage), gun.provisional) == ((100, 300), "2d8", ("type",))
    slam = catalogue.vehicles["apc"].slam
    assert (slam.dc, str(slam.damage)) == (14, "2d12")
    assert catalogue.designs["firefly"] == Build("Firefly", "trike", 9, ("flamer", "overdrive-engine"))


def test_a_file_may_use_what_a_later_one_adds(content):
    content("a.toml", '[designs.nippy]\nframe = "trike"')
    content("z.toml", stored("content.toml"))
    assert "nippy" in load_catalogue().designs


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("[frames", "not valid TOML"),
        ("[frames.hauler]\nsped = 5", 'frames.hauler: unknown key "sped"; did you mean "speed"'),
        ("[frames.hauler]\nhp = -1", "frames.hauler, hp: must be from 1"),
        ("[frames.new]\nhp = 1", "is missing"),
        ('[components.gun]\nweapon = "heavy-canon"', 'did you mean "heavy-cannon"'),
        ('[designs.hauler]\nframe = "ruiner"', "already has the id"),
        ('[designs.big]\nframe = "hauler"\ncomponents = ["drift-rig"]', "Skirmisher"),
        ("[weapons.heavy-turret]\narea = 15", "multiple of 10"),
    ],
)
def test_a_broken_file_is_named_and_skipped_whole(content, fault, said):
    broken = content("a.toml", f"[creatures.extra]\nac = 1\nhp = 1\n{fault}")
    content("b.toml", "[frames.hauler]\nac = 20")
    catalogue = load_catalogue()
    [problem] = catalogue.problems
    assert problem.file == broken
    assert said in str(problem)
    assert "extra" not in catalogue.creatures
    assert catalogue.frames["hauler"].ac == 20


def test_a_missing_id_points_to_the_skipped_file(content):
    content("mine.toml", "[frames")
    with pytest.raises(FileError, match=r"skipped: .*mine\.toml"):
        load_catalogue().rig("trike", 3, [])


def test_any_name_is_saved_apart_and_inside_the_folder(user_folder):
    names = ["../../up", "CON", "戦車", "戦艦", "a/b", "a:b", 'Mo\'s "Rig"']
    ids = [save_design(name, "hauler", 5, ["spikes"]) for name in names]
    designs = load_catalogue().designs
    assert [designs[id].name for id in ids] == names
    assert len(list((user_folder / "content").iterdir())) == len(names)
    for name in names:
        delete_design(name)
    assert not load_catalogue().designs


def test_saving_again_replaces_a_design():
    save_design("Ram Rod", "hauler", 5, [])
    save_design("ram rod", "ruiner", 9, [])
    assert load_catalogue().designs == {"ram-rod": Build("ram rod", "ruiner", 9, ())}


def test_the_garage_leaves_other_peoples_work_alone(content, user_folder):
    save_design("Mine", "hauler", 3, [])
    [path] = (user_folder / "content").iterdir()
    path.write_text(path.read_text() + "# my notes\n")
    content("hand.toml", stored("content.toml"))
    for name in ("Mine", "Firefly", "Hauler"):
        assert not owns_design(name)
        with pytest.raises(FileError, match="taken"):
            save_design(name, "ruiner", 3, [])
        with pytest.raises(FileError, match="stays"):
            delete_design(name)
    assert "my notes" in path.read_text()


def test_a_rig_that_breaks_a_limit_is_not_saved(user_folder):
    with pytest.raises(FileError, match="level"):
        save_design("Early", "hauler", 3, ["heavy-cannon"])
    assert not user_folder.exists()


def test_a_saved_creature_reads_back_the_same():
    for ready in load_catalogue().creatures.values():
        stats = replace(ready.stats, hp=7)
        id = save_creature("Twin", stats)
        assert load_catalogue().creatures[id].stats == stats
    delete_creature("Twin")
    assert "twin" not in load_catalogue().creatures


def test_a_machine_keeps_the_marks_of_the_numbers_that_a_user_has_not_replaced(content):
    content("mine.toml", '[frames.hauler]\nrighting_crew = 3\n[frames.ruiner]\nprovisional = ["speed"]')
    catalogue = load_catalogue()
    marks = [catalogue.rig(frame, 3, ()).provisional for frame in ("skirmisher", "hauler", "ruiner")]
    assert marks == [("righting_crew",), (), ("speed",)]
