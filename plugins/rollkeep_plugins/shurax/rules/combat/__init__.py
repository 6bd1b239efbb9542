"""Combat, on the core's fight tracker. The rest of the game needs only start.py."""
