"""The coach in the window: Hint, Compare, the review and the corner drills."""
