"""What plugins bring to the scene tree, and what is done about a faulty one."""
