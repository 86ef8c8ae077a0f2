"""Files and processes, for the desktop, the lab and the commands. The app reaches them only through its Platform."""
