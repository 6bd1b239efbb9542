"""From what a command gathered to the messages that a front end shows."""
