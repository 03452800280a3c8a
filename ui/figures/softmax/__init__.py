"""The player's pictures for three or more classes."""
