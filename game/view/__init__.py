"""What one seat is shown and offered, as plain data: a scene, a prompt and cues."""
