"""The server, and the page that players open."""
