"""The menus, steps and rules, by topic."""
