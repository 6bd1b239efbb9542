"""The menus in /play for what a card or the Core rules may call for at any time, so that nobody types a command."""
