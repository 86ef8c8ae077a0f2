"""Reading sound files, and playing them."""
