"""The words of a moves file and of a downtime steps file."""
