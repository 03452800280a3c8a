"""Widgets, each bound to a field of the scene."""
