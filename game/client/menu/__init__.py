"""The menu, a game's set-up and the settings."""
