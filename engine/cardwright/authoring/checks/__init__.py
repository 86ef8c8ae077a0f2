"""The parts of `cardwright check` that look at one kind of fault each."""
