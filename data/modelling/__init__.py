"""A Table to a Dataset: the target, the features, what a row stands for, and the checks."""
