"""Panels that each draw the idea of one lesson."""
