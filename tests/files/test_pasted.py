"""One made-up creature, as it comes off each kind of page."""

import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import limits
from game.files.bestiary.pasted import looks_like_a_stat_block, read_pasted
from game.files.content.statblocks import StatsEntry
from game.files.errors import FileError

ENTRIES = {
    "Traits": [("Dust Cloak", "The reaver hides well in a storm of salt. It leaves no tracks.")],
    "Actions": [
        ("Multiattack", "The reaver makes two Hook attacks and uses Brine Spray."),
        (
            "Hook",
            "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 10 (2d6 + 3) slashing damage "
            "plus 3 (1d6) fire damage.",
        ),
        (
            "Brine Spray (Recharge 5–6)",
            "The reaver spits in a 15-foot cone. Each creature in that area must succeed on a DC 12 "
            "Constitution saving throw or be blinded for 1 minute.",
        ),
    ],
    "Reactions": [("Parry", "The reaver adds 2 to its AC against one melee attack that would hit it.")],
}


def body(entry="{}. {}", heading="{}", between="\n"):
    return between.join(
        line
        for title, entries in ENTRIES.items()
        for line in (heading.format(title), *(entry.format(*each) for each in entries))
    )


TOP = (
    "Salt Reaver\nSmall fiend (demon), chaotic evil\nArmor Class 14 (natural armor)\nHit Points 44 (8d6 + "
    "16)\n"
)
SPEED = "Speed 35 ft., fly 50 ft. (hover)\n"
ROWS = "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 12 (+1) 8 (−1) 11 (+0) 7 (−2)\n"
DETAILS = """Saving Throws Dex +5
Skills Sleight of Hand +5, Stealth +8
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks
Damage Immunities fire
Condition Immunities charmed, prone
Senses darkvision 60 ft., passive Perception 10
Languages —
Challenge 5 (1,800 XP)
"""
PLAIN = TOP + SPEED + ROWS + DETAILS + body()
SCORES = [("STR", 16, "+3", "+3"), ("DEX", 14, "+2", "+5"), ("CON", 12, "+1", "+1")]
SCORES += [("INT", 8, "−1", "−1"), ("WIS", 11, "+0", "+0"), ("CHA", 7, "−2", "−2")]
NEW_TOP = (
    "Salt Reaver\nSmall Fiend (Demon), Chaotic Evil\nAC 14    Initiative +2 (12)\nHP 44 (8d6 + 16)\n" + SPEED
)
NEW_DETAILS = """Skills Sleight of Hand +5, Stealth +8
Resistances Cold; Bludgeoning, Piercing, and Slashing from nonmagical attacks
Immunities Fire; Charmed, Prone
Gear Hook
Senses Darkvision 60 ft.; Passive Perception 10
Languages None
CR 5 (XP 1,800; PB +3)
"""


def scores(form):
    return "".join(form.format(*each) for each in SCORES)


def labelled(lines, form):
    label = r"((?:Armor|Hit|Saving|Damage|Condition) \w+|\w+) (.*)"
    return "".join(form.format(*each) for each in re.findall(label, lines))


def wrapped(text, width):
    return "\n".join(part for line in text.splitlines() for part in textwrap.wrap(line, width))


NUMBERS = TOP.split("\n", 2)[2] + SPEED
TABLE = "|STR|DEX|CON|INT|WIS|CHA|\n|:---:|:---:|:---:|:---:|:---:|:---:|\n|" + scores("{1} ({2})|") + "\n"
MARKDOWN = (
    "## Salt Reaver\n*Small fiend (demon), chaotic evil*\n___\n"
    + labelled(NUMBERS, "- **{}** {}\n")
    + f"___\n{TABLE}___\n"
    + labelled(DETAILS, "- **{}** {}\n")
    + body("***{}.*** {}", "### {}", "\n\n")
)
LAYOUTS = {
    "quoted Markdown": "___\n" + textwrap.indent(MARKDOWN, "> ", lambda line: True),
    "framed Markdown": "{{monster,frame,wide\n"
    + MARKDOWN.replace("- **", "**").replace("** ", "** :: ", 4)
    + "\n}}",
    "links": MARKDOWN.replace("blinded", "[blinded](/conditions#blinded)") + "\n![Reaver](reaver.png)",
    "HTML": "".join(f"<p>{line.replace(' ', '&nbsp;', 1)}</p>" for line in PLAIN.splitlines()),
    "a score a line": TOP
    + SPEED
    + scores("{}\n{} ({})\n")
    + DETAILS
    + "Proficiency Bonus +3\n"
    + body(between="\n\n"),
    "a value a line": "Salt Reaver\nSmall fiend\n"
    + labelled(NUMBERS, "{}\n{}\n")
    + ROWS
    + labelled(DETAILS, "{}\n{}\n")
    + body("{}\n{}"),
    "colons": "Salt Reaver\nSmall fiend\n"
    + labelled(NUMBERS + DETAILS, "{}: {}\n")
    + scores("{}: {}, ")
    + "\n"
    + body("{}: {}"),
    "tabs and a source": PLAIN.replace("Reaver\n", "Reaver\nSRD\np12\n", 1).replace(
        ROWS, ROWS.replace(") ", ")\t")
    ),
    "a site": f"Home\nMonsters\n{PLAIN}\nDescription\nReavers Roam. They are sour.\nHabitat: Desert",
    "capitals": PLAIN.replace("Salt Reaver", "SALT REAVER")
    .replace("\nActions", "\nACTIONS")
    .replace("Traits\n", ""),
    "Windows": "\ufeff" + PLAIN.replace("\n", " \r\n").replace("fl", "ﬂ").replace("slashing", "slash\xading"),
    "hyphens and a page number": PLAIN.replace("Constitution", "Consti-\ntution")
    .replace("15-foot", "15-\nfoot")
    .replace("Hook. ", "212\nHook. "),
    "a running head": PLAIN.replace("Hook. ", "12\nSystem Reference Document 5.2\nHook. "),
    "a wrapped type of damage": PLAIN.replace(" fire damage.", "\nFire damage. "),
    "a wrapped title": PLAIN.replace("(Recharge ", "(Recharge\n"),
    "two rows of scores": PLAIN.replace(" INT WIS CHA", "").replace("(+1) ", "(+1)\nINT WIS CHA\n"),
    "a sheet": PLAIN.replace("fire damage.", "fire damage").replace("6). ", "6)\n"),
    "attributes": f"{PLAIN}\nAttributes\nAC\n14\nHP\n44\nSpeed\n35 ft.",
    "one line": " ".join(PLAIN.splitlines()),
    **{f"wrapped at {width}": wrapped(PLAIN, width) for width in range(36, 70, 3)},
    "2024": NEW_TOP + "Mod Save\n" + scores("{} {} {} {}\n") + NEW_DETAILS + body(),
    "2024, a cell a line": NEW_TOP + "Mod\nSave\n" + scores("{}\n{}\n{}\n{}\n") + NEW_DETAILS + body(),
    "2024, small capitals": NEW_TOP
    + scores("{} {} {} {} ").replace("WIS", "W is")
    + "\n"
    + NEW_DETAILS
    + body(),
    "2024, a table": NEW_TOP
    + "|Ability|Score|Mod|Save|\n|-|-|-|-|\n"
    + scores("|**{}**|{}|{}|{}|\n")
    + NEW_DETAILS
    + body(),
    "2024, rows": NEW_TOP
    + f"| |{scores('{}|')}\n|Score|{scores('{1}|')}\n|Mod|{scores('{2}|')}\n|Save|{scores('{3}|')}\n"
    + NEW_DETAILS
    + body(),
}


def test_a_plain_block_is_read():
    [reaver] = read_pasted(PLAIN)
    stats = reaver.stats
    assert (reaver.name, stats.ac, stats.hp, stats.speed, stats.fly) == ("Salt Reaver", 14, 44, 35, 50)
    assert (stats.size.name, stats.creature_type, stats.proficiency_bonus) == ("SMALL", "fiend", 3)
    assert (stats.abilities.strength, stats.abilities.charisma, stats.saves) == (16, 7, {"dex"})
    assert dict(stats.skills) == {"sleight-of-hand": 5, "stealth": 8}
    assert (stats.defences.immunities, stats.defences.condition_immunities) == (
        {"fire"},
        {"charmed", "prone"},
    )
    assert (stats.defences.resistances, len(stats.defences.nonmagical_resistances)) == ({"cold"}, 3)
    assert stats.multiattack == ((("Hook",), ("Hook",), ("Brine Spray",)),)
    assert [(each.id, each.recharge, each.is_played) for each in stats.powers] == [
        ("brine-spray", 5, True),
        ("parry", 0, True),
    ]
    assert stats.left_out == (f"Dust Cloak: {ENTRIES['Traits'][0][1]}", "Senses: darkvision 60 ft")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    assert looks_like_a_stat_block(LAYOUTS[layout])
    assert read_pasted(LAYOUTS[layout]) == read_pasted(PLAIN)


def test_several_blocks_in_one_paste_are_parted():
    texts = [PLAIN, "Reavers", MARKDOWN.replace("Salt", "Old"), LAYOUTS["2024"].replace("Salt", "Young")]
    creatures = read_pasted("\n".join(texts))
    assert [each.name for each in creatures] == ["Salt Reaver", "Old Reaver", "Young Reaver"]
    assert len({each.stats for each in creatures}) == 1


def test_the_choices_of_one_action_stay_with_it():
    cone = "It blows in a 15-foot cone. Each creature must succeed on a DC 12 Strength saving throw or be"
    breaths = (
        f"Breath Weapons (Recharge 6). It uses one of the following breath weapons.\nGale Breath. {cone} "
        f"knocked prone.\nSalt Breath. {cone} blinded.\nMolt. It sheds its skin.\nReactions"
    )
    powers = read_pasted(PLAIN.replace("Reactions", breaths))[0].stats.powers
    assert [(each.id, each.recharge, each.pool) for each in powers[1:4]] == [
        ("gale-breath", 6, "Breath Weapons"),
        ("salt-breath", 6, "Breath Weapons"),
        ("molt", 0, ""),
    ]


def test_a_list_of_spells_ends_without_a_full_stop():
    spells = (
        "Innate Spellcasting. It can cast these (spell save DC 12):\nAt will: blur,\nfly\n1/day: "
        "fear\nDust Cloak."
    )
    stats = read_pasted(PLAIN.replace("Dust Cloak.", spells))[0].stats
    assert [each.id for each in stats.powers if each.is_a_spell] == ["blur", "fly", "fear"]
    assert stats.left_out[0].startswith("Dust Cloak")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no stat block"),
        ("Armor Class is how hard you are to hit.\nHit Points 5", "no stat block"),
        (PLAIN.replace("Points 44", "Points 0"), 'creature "Salt Reaver", hp: must be at least 1'),
        ("x" * (limits.PASTE_LENGTH + 1), "limit of 500,000 characters"),
        ((TOP + SPEED) * (limits.PASTE_CREATURES + 1), "limit of 200 stat blocks"),
        (PLAIN + "\nDuck. It ducks." * 101, "limit of 100"),
    ],
    ids=range(6),
)
def test_text_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(FileError, match=cause):
        read_pasted(text)


@pytest.mark.parametrize(
    "text", ["", "drive 30\nend", '{"name": "Reaver", "hp": 5}', "name = 'Bo'\nac = 12\nhp = 5"]
)
def test_other_text_is_not_taken_for_a_stat_block(text):
    assert not looks_like_a_stat_block(text)


SCRAPS = [
    *PLAIN.replace("\n", " \n ").split(" "),
    "(",
    ")",
    "|",
    "**",
    "999999",
    "0",
    "d0",
    "٣",
    "²",
    "\x1b",
    "İ",
    ":",
    ".",
]
SCRAPS += [
    "At will:",
    "1/day:",
    "casts",
    "Failure:",
    "or",
    "in place of",
    "9th level (0 slots):",
    "Spellcasting.",
]


@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from(sorted(LAYOUTS)),
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS) | st.text(max_size=4)),
        max_size=8,
    ),
)
def test_mangled_text_gives_a_clear_error_or_a_creature_that_can_be_kept(layout, edits):
    text = LAYOUTS[layout]
    for share, cut, scrap in edits:
        place = int(share * len(text))
        text = f"{text[:place]}{scrap}{text[place + cut :]}"
    try:
        creatures = read_pasted(text)
    except FileError as error:
        assert str(error).isprintable()
        return
    for each in creatures:
        assert StatsEntry.of(each.name, each.stats).stat_block() == each.stats
