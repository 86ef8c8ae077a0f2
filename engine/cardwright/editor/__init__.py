"""The editor: scenes and scripts like the app's, which change a plugin's files. See docs/editor.md."""
