"""What a visitor takes away: predictions, tables and scripts."""
