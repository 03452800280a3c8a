"""Each job's estimate beside its CPU time, and the longest wait for a chance to cancel it.

python -m tests.benchmarks.jobs [a word from the names of the tables]
"""

import sys
import time
from contextlib import contextmanager, suppress
from functools import partial

from threadpoolctl import threadpool_limits

from core import InputError
from core.cancelling import cancellable
from data import read_table
from data.modelling.several import guess_classes
from tests.benchmarks.tables import mixed_csv, wide_csv, workbook_of
from tests.reference import ROOT
from ui.compute.effects import effect_plot_of, effects_table, matters_of
from ui.compute.estimates import reading_seconds
from ui.compute.feature_tests import feature_tests_of
from ui.compute.fits import optimum_settings, search_penalty
from ui.compute.odds_ratios import odds_ratios_of
from ui.compute.reviews import review_of
from ui.compute.studies import study_of
from ui.compute.workbench import Workbench
from ui.state.fields import UPLOAD
from ui.state.scene import Scene
from ui.state.upload import Upload

NOTICEABLE = 0.1  # seconds
TABLES = {
    "900 x 300": partial(wide_csv, 900, 300),
    "1,500 x 20, 30 levels": partial(wide_csv, 1500, 20, levels=30),
    "10,000 x 120": partial(wide_csv, 10_000, 120),
    "200,000 x 10": partial(mixed_csv, 200_000),
    "1,500 x 60, 8 classes": partial(wide_csv, 1500, 60, classes=8),
    "20,000 x 12, 5 classes": partial(wide_csv, 20_000, 12, classes=5),
    "digits": (ROOT / "data/bundled/digits.csv").read_bytes,
    "workbook, 10,000 x 10": lambda: workbook_of(mixed_csv(10_000)),
}
COSTS = {
    "no penalty": {},
    "L2": {"l2": 0.01},
    "L1": {"l1": 0.003},
    "MSE": {"loss": "mse"},
    "MSE, L2": {"loss": "mse", "l2": 0.01},
}


class Stopwatch:
    def __init__(self):
        self.case, self.ratios, self.gaps = "", [], []

    @contextmanager
    def job(self, label, seconds):
        began = last = time.process_time()
        gap = 0.0

        def look(share=None):
            nonlocal last, gap
            now = time.process_time()
            gap, last = max(gap, now - last), now

        with cancellable(look):
            yield look
        look()
        if max(seconds, taken := last - began) > NOTICEABLE:
            self.ratios.append(seconds / taken)
            self.gaps.append(gap)
            figures = f"{seconds:.2f} | {taken:.2f} | {seconds / taken:.1f} | {gap:.2f}"
            print(f"| {self.case} | {label} | {figures} |", flush=True)


def explain(bench):
    for tab in (matters_of, effects_table, effect_plot_of, odds_ratios_of, review_of):
        tab(bench)
    if inference := study_of(bench)[0].inference:
        feature_tests_of(bench, inference)


def measure(name, raw, watch):
    watch.case = name
    with watch.job("Reading the file", reading_seconds(raw)):
        table = read_table(raw, name)
    if name.startswith("workbook"):
        return
    bench = Workbench(
        Scene(sample=UPLOAD), Upload(name, raw, name), None, watch.job, lambda *_: table
    )
    bench = bench.with_scene(bench.scene.but(classes=guess_classes(table, bench.question())))
    watch.case = f"{name}, descent"
    bench.playback([run := bench.played()])
    bench.checks(run.model, run.separated)
    for cost, changes in COSTS.items():
        watch.case = f"{name}, {cost}"
        with suppress(InputError):  # refused
            bench.run(optimum_settings(bench.scene.but(**changes).settings))
    for penalty in ("l2", "l1"):
        watch.case = f"{name}, {penalty.upper()}"
        search_penalty(bench, bench.scene.settings, penalty)
    watch.case = f"{name}, Explain"
    explain(bench)


if __name__ == "__main__":
    threadpool_limits(1, "blas")
    watch = Stopwatch()
    print("| Table | Job | Estimate | CPU seconds | Ratio | Longest gap |")
    for name, make in TABLES.items():
        if " ".join(sys.argv[1:]) in name:
            measure(name, make(), watch)
    near = sum(1 / 3 <= ratio <= 3 for ratio in watch.ratios)
    print(f"{near} of {len(watch.ratios)} estimates are within 3x.", end=" ")
    print(f"They range from {min(watch.ratios):.2f}x to {max(watch.ratios):.1f}x.", end=" ")
    print(f"The longest gap is {max(watch.gaps):.2f} s.")
