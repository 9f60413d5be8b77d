"""The rules core. It imports no pygame, reads no file and holds no dice of its own."""
