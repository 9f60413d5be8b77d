"""The most that a file or a game may hold. The readers and the game master are held to the same."""

MEGABYTE = 1_000_000
TEXT_BYTES = 4 * MEGABYTE
SAVE_BYTES = 64 * MEGABYTE
TOML_PARTS = 500_000
"""Keys, lists, tables and their items."""
JSON_PARTS = 4_000_000
"""Lists and tables, with four plain values counted as one."""
TABLE_KEYS = 10_000
"""In any one table of a save or a party."""
KEY_DEPTH = 32
LINE_LENGTH = 2_000
MOVES = 100_000
UNIT_MOVES = 30_000_000
"""A game's moves times its units. Undo keeps a list of the units for every move."""

MAP_SIDE = 1_000
WALL_PIECES = 20_000
WALL_SPREAD = 20_000_000
"""Squares in the boxes round all the pieces of wall: what it costs to find where things can stand."""
ZONES = 200

VTT_BYTES = 200 * MEGABYTE
VTT_OUTLINE_BYTES = 32 * MEGABYTE
"""All of a Universal VTT file but its picture."""
VTT_POINTS = 200_000
VTT_DOORS = 1_000
PICTURE_BYTES = 150 * MEGABYTE
PICTURE_PIXELS = 250_000_000
PICTURE_SIDE = 32_000
LIKENESS_PIXELS = 64_000_000
"""As decoded, which for a JPEG is at a fraction of its size."""
LIKENESS_SIDE = 512
"""A portrait or a machine's picture is shrunk to this."""

IMPORT_BYTES = 64 * MEGABYTE
IMPORT_CREATURES = 10_000
IMPORT_ACTIONS = 100
IMPORT_SHEETS = 100
"""D&D Beyond characters and Foundry actors in one file."""
SHEET_VALUES = 1_000_000
"""In a file of those."""
SHEET_ENTRIES = 2_000
"""Items, spells, modifiers or effects of one of them."""
PASTE_LENGTH = 500_000
"""Characters of pasted stat blocks."""
PASTE_CREATURES = 200

PATCHES = 500
PATCH_SQUARES = 10_000
RECTANGLES = 2_000
TRIGGERS = 200
TRIGGER_MOVES = 500
ROAD_SEED = 99_999_999
SIDES = 50
MACHINES = 200
CREATURES = 1_000
LIST_LENGTH = 50
CONTENT_ENTRIES = 2_000

NAME_LENGTH = 60
NOTE_LENGTH = 2 * NAME_LENGTH
BLURB_LENGTH = 500
TEXT_LENGTH = 4_000
"""Of a power, or of something that an import leaves to the game master."""
POWERS = 200
"""Of one creature, and as many things left out."""
SPELL_LEVEL = 9
TARGETS = 20
ON_HIT = 6
"""Further results of one attack."""
NUMBER = 100_000
BONUS = 100
FEET = 10_000
SPEED = 1_000
AREA_FEET = 200
DICE = 100
DICE_KINDS = 8
DIE_SIDES = 100

# From here on they are the limits of a hosted game.
SEATS = 24
GUEST_NAME_LENGTH = 24
CLAIMS = 12
"""Guests who are waiting to be admitted."""
MESSAGE_BYTES = 4_096
MESSAGE_RATE = 30
"""A second, from one page."""
MESSAGE_BURST = 120
REQUEST_RATE = 100
"""A second, with one link. To open a socket counts as `SOCKET_REQUESTS` of them."""
REQUEST_BURST = 600
SOCKET_REQUESTS = 20
SEAT_SOCKETS = 4
"""Pages open on one seat's link. Another takes the place of the oldest."""
SHARED_SOCKETS = 16
"""The same for the invitation and for the watchers' link, where another is refused."""
LINK_CONNECTIONS = 64
"""Network connections that use one link, of which a browser opens up to seven."""
SHARED_TIMES = 3
"""The invitation and the watchers' link, which a whole table opens at once, have so many times as much."""
LINK_SHARE = 0.2
"""The part of the host's time that one link may take, once it has had `LINK_SECONDS`."""
LINK_SECONDS = 1.0
PING_RATE = 1
PING_BURST = 3
STRANGERS = 64
"""Connections that have shown no link yet. Another takes the place of the oldest."""
STRANGER_SECONDS = 5
SILENT_SECONDS = 8
UNREAD_BYTES = 8 * MEGABYTE
"""What may be waiting to go to one page."""
