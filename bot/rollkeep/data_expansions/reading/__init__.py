"""From an expansion's files to the Game that they declare, or to all that is wrong with them."""
