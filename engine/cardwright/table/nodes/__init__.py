"""The other nodes that go on a table."""
