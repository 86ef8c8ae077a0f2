"""Reading scene files, and making nodes from them."""
