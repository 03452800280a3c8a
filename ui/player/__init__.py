"""Panels on a timeline, and what a click or a drag on them means."""
