"""The values that commands are written in: declarations, replies, the party, turns and questions."""
