"""Fonts, and lines of text as glyphs and pixels. It needs no window."""
