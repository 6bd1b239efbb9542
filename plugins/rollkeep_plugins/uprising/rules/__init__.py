"""The menus, steps and rules of play."""
