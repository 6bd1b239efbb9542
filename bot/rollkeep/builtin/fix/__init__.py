"""Fix: mending a game where it stands, by setting a number or moving a card or a piece."""
