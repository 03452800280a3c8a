"""Widgets that show the scene and change it."""
