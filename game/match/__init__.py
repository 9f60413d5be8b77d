"""A game being played: who may do what, undo by whole choices, real dice, the computer and the autosave."""
