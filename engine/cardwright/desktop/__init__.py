"""The Platform of a desktop computer: its window, pictures, text, sound, files and processes."""
