"""Whether a fit can be trusted: overlapping features, influential rows, and curved log-odds."""
