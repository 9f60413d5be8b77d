"""Seats over the network: the server, and what it says to each page."""
