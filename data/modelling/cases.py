"""What a row stands for: one case, several cases, or one of several looks at the same subject."""

CASE, COUNT, TRIALS, FAILURES, SUBJECT = ROW_KINDS = (
    "case",
    "count",
    "trials",
    "failures",
    "subject",
)
