"""/expansions: the games and toolkits that a server has, and those that its admins add."""
