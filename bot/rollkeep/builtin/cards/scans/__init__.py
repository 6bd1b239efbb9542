"""/cards scan: cards from photos, which wait as drafts until their sender accepts them."""
