"""Drawing and clicking, in design units that scale with the window."""
