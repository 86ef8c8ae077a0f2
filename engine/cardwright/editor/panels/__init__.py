"""The scripts of the editor's screen, and its dialogs."""
