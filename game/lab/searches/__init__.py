"""The questions that take a search: how hard an encounter should be, and what to build."""
