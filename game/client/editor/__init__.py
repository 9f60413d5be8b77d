"""The scenario editor, and the import of users' maps."""
