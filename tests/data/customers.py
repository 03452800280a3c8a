"""A small table with a number, two categories and missing cells."""

import numpy as np
import pandas as pd

from core import Settings, train
from data import read_table
from data.modelling.dataset import build_dataset
from data.modelling.question import Choices

NEWTON = Settings(solver="newton", tolerance=1e-9)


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


def fitted(dataset, settings=NEWTON):
    return train(dataset.train.X, dataset.train.y, settings, dataset.columns).model
