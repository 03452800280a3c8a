"""A model of all complete rows, as the tables and sentences of the Explain page."""
