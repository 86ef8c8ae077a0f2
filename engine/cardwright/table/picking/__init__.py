"""From clicks, drags and keys to a move. A move is made by picking its arguments in order."""
