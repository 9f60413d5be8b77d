"""What the screens outside a battle are built from."""
