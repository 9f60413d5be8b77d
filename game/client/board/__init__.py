"""Drawing a scene through a camera, and animating its cues.

Dust and sparks are functions of a cue's age and keep no state, so that a GIF repeats exactly.
"""
