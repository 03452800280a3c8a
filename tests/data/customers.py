"""Small tables with a number, categories and missing cells, and their saved models."""

from pathlib import Path

import numpy as np
import pandas as pd

from core import Settings, train
from data import read_table
from data.modelling.dataset import build_dataset
from data.modelling.question import ALL, Choices

NEWTON = Settings(solver="newton", tolerance=1e-9)
VERSION_1, VERSION_2 = (Path(__file__).with_name(f"model-v{n}.json") for n in (1, 2))


def customers(names=("Age", "Plan", "Rooms", "left"), plans=("basic", "plus", "None")):
    random = np.random.default_rng(0)
    age, plan = random.normal(40, 10, 300).round(1), random.choice(plans, 300)
    left = np.where(random.logistic(size=300) < (age - 40) / 8 + (plan == plans[1]), "yes", "no")
    frame = pd.DataFrame(
        dict(zip(names, (age, plan, random.choice(["1", "2", "3+"], 300), left), strict=True))
    )
    frame.iloc[::17, 0] = frame.iloc[::23, 1] = np.nan
    return build_dataset(
        read_table(frame.to_csv(index=False).encode(), "t.csv"), Choices(names[-1])
    )


def subscribers(classes=("gold", "left", "stayed"), names=("Age", "Plan", "status")):
    """A table of three classes and its data set. Some labels are in capitals, or are "n.k."."""
    random = np.random.default_rng(0)
    age, plan = random.normal(40, 10, 240).round(1), random.choice(["basic", "plus"], 240)
    scores = np.column_stack([(age - 40) / 6, (40 - age) / 6, 1.0 * (plan == "plus")])
    status = np.array(classes, object)[(scores + random.gumbel(size=(240, 3))).argmax(axis=1)]
    status[::40], status[1::60] = [label.upper() for label in status[::40]], "n.k."
    frame = pd.DataFrame(dict(zip(names, (age, plan, status), strict=True)))
    frame.iloc[::17, 0] = np.nan
    table = read_table(frame.to_csv(index=False).encode(), "t.csv")
    choices = Choices(names[-1], missing=((names[-1], "n.k."),), classes=ALL)
    return table, build_dataset(table, choices)


def fitted(dataset, settings=NEWTON):
    return train(dataset.train.X, dataset.train.y, settings, dataset.columns).model
