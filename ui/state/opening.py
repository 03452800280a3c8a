"""The scene that a first visit opens with. It is written into the address, like any other."""

from .scene import Scene

# From these weights the boundary starts the wrong way round, turns for about five seconds, and
# converges within the default steps. Other data reset them, as they do any weights set by hand.
OPENING = Scene(start=(6.0, 20.0, -16.0))
