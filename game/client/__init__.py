"""The window.

A busy Python thread would slow every frame. So terrain is painted on a thread that stands still during
frames, an autosave waits for its frame to end, and the computer thinks in another process.
"""
