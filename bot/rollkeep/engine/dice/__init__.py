"""Where a command's dice come from, and rolling them."""
