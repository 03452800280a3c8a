"""Logistic regression in NumPy and nothing else.

Symbols and shapes
    X        (n, d)  the raw columns: numbers, or level numbers for a category; NaN is missing
    y        (n,)    the labels, 0 or 1
    terms    (k, n)  what the weights multiply: 1, then the filled, encoded and scaled columns
    w        (k,)    the weights, intercept first
    z        (n,)    the scores, or log-odds: z = w . terms
    p        (n,)    the probability of label 1: p = sigmoid(z)
    margin   (n,)    z where y is 1 and -z where y is 0, so that positive always means right
    miss     (n,)    the probability given to the wrong label: |p - y| = sigmoid(-margin)

Reading order
    losses -> objective -> descent -> stepping -> training   how a model learns
    columns -> terms -> preparation -> model                 raw columns to probabilities
    newton -> outcome -> separation                          how a run is judged
    split, metrics, curves, validation, inference            how good the model is
    arrays, rows, linear                                     what makes it quick on large tables
"""

from .columns import Column, encode
from .errors import InputError
from .inference import Inference, infer
from .losses import sigmoid
from .model import Model
from .model_file import dump_model, load_model
from .outcome import Outcome
from .settings import Settings
from .split import split_rows
from .training import Run, train
from .validation import best_penalty, cross_validate

__all__ = [
    "Column",
    "Inference",
    "InputError",
    "Model",
    "Outcome",
    "Run",
    "Settings",
    "best_penalty",
    "cross_validate",
    "dump_model",
    "encode",
    "infer",
    "load_model",
    "sigmoid",
    "split_rows",
    "train",
]
