"""One vs. All: the side of the player who takes the Ravager's seat."""
