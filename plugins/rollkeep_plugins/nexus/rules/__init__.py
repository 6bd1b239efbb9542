"""The rules, with the menus and steps through which they are played."""
