"""/gm: secret notes, whispers, and questions to the players."""
