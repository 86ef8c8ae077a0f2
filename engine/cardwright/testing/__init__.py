"""Tools for testing a game. They need no window."""

from cardwright.testing.conformance import Nonconformance, check_conformance
from cardwright.testing.deal import Deal
from cardwright.testing.hands import Hands

__all__ = ["Deal", "Hands", "Nonconformance", "check_conformance"]
