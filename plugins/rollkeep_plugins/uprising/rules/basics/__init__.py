"""The rules that hold wherever the map is: figures, tokens, dice and phases."""
