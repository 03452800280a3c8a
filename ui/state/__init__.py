"""What a visitor has chosen and what their visit holds."""
