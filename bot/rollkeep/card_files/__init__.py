"""Cards and decks from the lists and spreadsheets that people have."""
