"""The parts that pages are made of: a folder for each page, and one that they share."""
