"""Planning a batch of matches, and playing and measuring one of them."""
