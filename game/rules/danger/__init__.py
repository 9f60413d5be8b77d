"""What enemies could do in their next turns. All of it comes from the rules by which they would do it.

A shooter on foot goes round a hazard if it can. Otherwise its shot counts by the chance that it is not
floored or held, and the hazard's damage is left out. Damage that comes once a turn counts once. A nudge too
short to harm a machine is not a ram, and nothing rams a creature that is aloft.
"""
