"""The rules: functions that change the game, and know nothing of commands or buttons."""
