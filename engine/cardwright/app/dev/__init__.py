"""What `--dev` adds: reloading files as they are saved, and the inspector."""
