"""A study in words, tables, charts, HTML and JSON."""
