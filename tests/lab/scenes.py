"""Small scenarios that play in milliseconds."""

BRAWL = """
name = "Brawl"
round_limit = 3
map = { grid = "......\\n......\\n......" }
sides = [{ name = "Reds" }, { name = "Blues" }]

[[creatures]]
name = "Rua"
side = "Reds"
at = [0, 1]
ac = 12
hp = 9
attacks = [{ name = "club", bonus = 4, damage = "1d6+2", type = "bludgeoning", reach = 5 }]

[[creatures]]
name = "Bo"
side = "Blues"
at = [5, 1]
ac = 12
hp = 9
attacks = [{ name = "knife", bonus = 4, damage = "1d6+2", type = "piercing", reach = 5 }]
"""

_YARD = "\\n".join(["." * 16] * 8)

JOUST = f'''
name = "Joust"
round_limit = 4
map = {{ grid = "{_YARD}" }}
sides = [{{ name = "Reds", goal = {{ disable = true }} }}, {{ name = "Blues", goal = {{ disable = true }} }}]

[[machines]]
name = "Jackal"
side = "Reds"
design = "skirmisher"
components = ["mounted-weapon", "ram-plate"]
at = [1, 3]
facing = "E"

[[machines]]
name = "Hyena"
side = "Blues"
design = "skirmisher"
hp = 20
at = [12, 3]
facing = "W"

[[creatures]]
name = "Vex"
side = "Reds"
aboard = "Jackal"
station = "helm"
statblock = "driver"

[[creatures]]
name = "Juno"
side = "Reds"
aboard = "Jackal"
station = "mounted-weapon"
ac = 12
hp = 10

[[creatures]]
name = "Ash"
side = "Blues"
aboard = "Hyena"
station = "helm"
statblock = "driver"
'''
