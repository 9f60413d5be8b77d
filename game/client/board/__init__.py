"""Drawing a scene through a camera, and animating its cues."""
