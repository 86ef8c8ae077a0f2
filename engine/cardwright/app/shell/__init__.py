"""What outlasts any one screen: navigation, dialogs, settings and the plugins in use."""
