"""The driving school: lessons, the coach and the drills."""
