"""The pictures of the Explain page."""
