"""The colours and building style of each kind of country."""

from dataclasses import dataclass
from typing import Literal

from game.palette import Colour, mix
from game.rules.space.terrain import Terrain


@dataclass(frozen=True, eq=False)
class Theme:
    ground: Colour
    road: Colour
    sand: Colour
    rubble: Colour
    loose: Colour
    mud: Colour
    water: Colour
    low_rock: Colour
    high_rock: Colour
    cliff_dark: Colour
    cliff_light: Colour
    outline: Colour
    shadow: Colour
    """What full shadow multiplies a colour by."""
    stone: Colour
    plant: Colour
    backdrop: Colour
    masonry: Literal["crags", "blocks", "buildings"]
    obstacles: tuple[Literal["boulder", "crate", "barrier"], ...]
    crazing: float
    """The share of open squares on which a patch of cracks is centred."""

    def flat(self, terrain: Terrain) -> Colour:
        """The one colour that stands for a terrain in an overview."""
        return {
            Terrain.GROUND: self.ground,
            Terrain.ROAD: self.road,
            Terrain.SAND: self.sand,
            Terrain.RUBBLE: self.rubble,
            Terrain.LOOSE_GROUND: self.loose,
            Terrain.MUD: self.mud,
            Terrain.WATER: self.water,
            Terrain.LOW_OBSTACLE: mix(self.stone, self.outline, 0.45),
            Terrain.WALL: mix(self.low_rock, self.cliff_dark, 0.35),
            Terrain.CHASM: mix(self.backdrop, (8, 6, 20), 0.45),
        }[terrain]


BY_NAME = {
    "canyon": Theme(
        ground=(228, 193, 139),
        road=(94, 85, 89),
        sand=(245, 215, 152),
        rubble=(156, 123, 98),
        loose=(204, 160, 110),
        mud=(112, 80, 58),
        water=(56, 132, 150),
        low_rock=(116, 69, 52),
        high_rock=(152, 104, 72),
        cliff_dark=(64, 34, 40),
        cliff_light=(136, 75, 52),
        outline=(58, 30, 32),
        shadow=(154, 142, 176),
        stone=(192, 168, 146),
        plant=(118, 134, 58),
        backdrop=(40, 27, 30),
        masonry="crags",
        obstacles=("boulder",),
        crazing=0.016,
    ),
    "ruins": Theme(
        ground=(188, 178, 154),
        road=(76, 77, 84),
        sand=(220, 200, 152),
        rubble=(126, 102, 92),
        loose=(156, 138, 108),
        mud=(90, 74, 56),
        water=(62, 116, 118),
        low_rock=(104, 106, 114),
        high_rock=(156, 130, 114),
        cliff_dark=(56, 50, 58),
        cliff_light=(132, 104, 94),
        outline=(32, 30, 36),
        shadow=(164, 164, 182),
        stone=(188, 184, 176),
        plant=(92, 128, 62),
        backdrop=(26, 27, 33),
        masonry="buildings",
        obstacles=("barrier", "barrier", "crate"),
        crazing=0.025,
    ),
    "salt-flats": Theme(
        ground=(230, 225, 214),
        road=(122, 116, 120),
        sand=(236, 210, 160),
        rubble=(146, 134, 138),
        loose=(204, 188, 170),
        mud=(128, 104, 90),
        water=(76, 170, 178),
        low_rock=(120, 100, 108),
        high_rock=(172, 148, 142),
        cliff_dark=(60, 48, 68),
        cliff_light=(128, 100, 108),
        outline=(44, 34, 48),
        shadow=(152, 154, 190),
        stone=(206, 184, 152),
        plant=(150, 146, 92),
        backdrop=(36, 33, 44),
        masonry="crags",
        obstacles=("boulder",),
        crazing=0.11,
    ),
    "quarry": Theme(
        ground=(186, 184, 176),
        road=(86, 88, 98),
        sand=(222, 206, 166),
        rubble=(124, 122, 124),
        loose=(164, 152, 132),
        mud=(98, 84, 70),
        water=(48, 136, 146),
        low_rock=(94, 108, 128),
        high_rock=(142, 156, 172),
        cliff_dark=(42, 48, 68),
        cliff_light=(94, 106, 130),
        outline=(26, 30, 44),
        shadow=(150, 156, 182),
        stone=(190, 192, 196),
        plant=(96, 130, 78),
        backdrop=(23, 27, 37),
        masonry="blocks",
        obstacles=("boulder", "crate", "boulder"),
        crazing=0.012,
    ),
}

THEMES: tuple[str, ...] = tuple(BY_NAME)
