"""esper's current world is a module global, so only one thread at a time may be inside a scene's or a match's."""

import threading

lock = threading.RLock()
