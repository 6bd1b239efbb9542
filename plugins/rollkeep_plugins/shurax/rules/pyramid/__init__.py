"""The Black Pyramid: its Chambers, its Galleries and the expedition through them."""
