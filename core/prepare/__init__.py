"""From raw columns to what training needs: the terms, their scales, the start and the split."""
