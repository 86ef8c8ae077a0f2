"""`cardwright export`: games as a static site, or as a program that needs no Python."""
