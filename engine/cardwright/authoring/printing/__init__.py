"""`cardwright print`: cards on paper, and as pictures for virtual tabletops."""
