"""The scene that a first visit opens with. It is written into the address, like any other."""

from .scene import Scene

OPENING = Scene()
