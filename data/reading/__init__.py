"""Bytes to a Table: the text, its fields, the header, the rows, then each column's values."""
