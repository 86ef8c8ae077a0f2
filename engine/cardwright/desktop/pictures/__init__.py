"""Picture files, as pixels. It needs no window."""
