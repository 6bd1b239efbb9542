"""What a command function is given: a plugin's Context, and the built-in commands' own."""
