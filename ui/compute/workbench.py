"""From the scene to its table, data set, runs and checks, each worked out once."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from core import InputError, Model, Run, Settings, train
from core.arrays import Progress
from core.losses import LOG_LOSS, MSE
from core.rates import safe_rate_for
from core.solvers import SOLVERS
from data import ReadOptions, Table, read_table
from data.explaining.study import complete_rows
from data.modelling.check import Check
from data.modelling.checks import model_checks
from data.modelling.dataset import Dataset, build_dataset, refuse_large_matrix
from data.modelling.question import Choices, Question, pose_question
from data.samples import SAMPLES, SampleOptions, sample_table
from ui.figures.measures import AS_TRAINED
from ui.figures.playback import Measurements, Playback, line_up, measure_run
from ui.state.fields import UPLOAD
from ui.state.memory import Memory
from ui.state.scene import Scene
from ui.state.upload import Upload

from .estimates import newton_seconds, refuse_long_training, training_seconds

Job = Callable[[str, float], AbstractContextManager[Progress]]  # from a label and the seconds
Read = Callable[[Upload, ReadOptions], Table]
Share = Callable[[Upload | None, Hashable, Callable[[], Any]], Any]  # from the file, key and work

_Result = TypeVar("_Result")


def _at_once(label: str, seconds: float) -> AbstractContextManager[Progress]:
    return nullcontext(lambda share: None)


def _read_plainly(upload: Upload, options: ReadOptions) -> Table:
    return read_table(upload.raw, upload.name, options)


def _alone(file: Upload | None, key: Hashable, work: Callable[[], _Result]) -> _Result:
    return work()


class Workbench:
    """Any of its methods may raise InputError.

    A scene is all that it needs. A server adds the visitor's memory, and its own ways to run a long
    job, to read a file and to share results. `tables` holds the files that a course or a lesson
    brings, each under the name that its scenes have as their `sample`.
    """

    def __init__(
        self,
        scene: Scene,
        upload: Upload | None = None,
        memory: Memory | None = None,
        job: Job = _at_once,
        read: Read = _read_plainly,
        tables: Mapping[str, Upload] | None = None,
        share: Share = _alone,
    ) -> None:
        self._own, self._tables = upload, tables or {}
        self.upload = upload if scene.sample == UPLOAD else self._tables.get(scene.sample)
        if scene.is_on_a_file and self.upload is None:
            raise InputError("This scene is about an uploaded file, and there is none.")
        self.scene, self.job, self._read, self._share = scene, job, read, share
        self.memory = Memory() if memory is None else memory
        self.reading = scene.record(ReadOptions)
        self.source: Hashable = self.upload.identity if self.upload else self._sample_options()
        self.table_key: Hashable = (self.source, self.reading)
        self.choices = scene.choices
        self.data_key: Hashable = (self.table_key, self.choices)

    def _sample_options(self) -> SampleOptions:
        is_generated = SAMPLES[self.scene.sample].generate
        return (
            self.scene.record(SampleOptions) if is_generated else SampleOptions(self.scene.sample)
        )

    @property
    def title(self) -> str:
        return self.upload.name if self.upload else SAMPLES[self.scene.sample].title

    def with_scene(self, scene: Scene) -> "Workbench":
        """For other choices about the same data."""
        return Workbench(
            scene, self._own, self.memory, self.job, self._read, self._tables, self._share
        )

    def shared(
        self, kind: str, key: Hashable, work: Callable[[], _Result], keep: int = 1
    ) -> _Result:
        """Like `Memory.remember`, but on public data another visitor may have done the work.

        `key` must name all that the result depends on, and the result must be fit to pickle.
        """
        return self.memory.remember(
            kind, key, lambda: self._share(self.upload, (kind, key), work), keep
        )

    def on_complete_rows(self) -> "Workbench":
        """The same question and cost, on the rows that coefficients and p-values come from."""
        choices = vars(complete_rows(self.scene.record(Choices)))
        return self.with_scene(replace(self.scene, **choices, as_played=False))

    def table(self) -> Table:
        if self.upload:
            work = partial(self._read, self.upload, self.reading)
            kind = "table" if self.upload is self._own else "teacher's table"
            return self.memory.remember(kind, self.table_key, work)
        return sample_table(self._sample_options(), self.reading)

    def question(self) -> Question:
        return self.shared(
            "question", self.data_key, lambda: pose_question(self.table(), self.choices), 3
        )

    def dataset(self) -> Dataset:
        def build() -> Dataset:
            table, question = self.table(), self.question()
            with self.job(
                "Preparing the rows", min(len(table.frame) * len(question.features) * 4e-8, 2)
            ):
                return build_dataset(table, self.choices, question)

        kind = "upload's rows" if self.scene.sample == UPLOAD else "sample's rows"
        return self.shared(kind, self.data_key, build)

    def size(self, settings: Settings) -> tuple[int, int]:
        """Training rows and weights, refused if they are too many."""
        dataset = self.dataset()
        rows, terms = len(dataset.train.y), dataset.count_terms(settings.degree)
        refuse_large_matrix(rows, terms, dataset.question.score_count)
        return rows, terms * dataset.question.score_count

    def seconds(self, settings: Settings) -> float:
        return training_seconds(*self.size(settings), settings, self.question().score_count)

    def run(self, settings: Settings) -> Run:
        def work() -> Run:
            dataset = self.dataset()
            refuse_long_training("Training", [settings], self.seconds)
            with self.job("Training", self.seconds(settings)) as progress:
                return train(dataset.train.X, dataset.train.y, settings, dataset.columns, progress)

        return self.shared("run", (self.data_key, settings), work, keep=4)

    def safe_rate(self) -> float:
        """Only for a solver that takes a rate."""
        settings = replace(self.scene.settings, learning_rate=None, steps=1, start="zeros")

        def work() -> float:
            dataset, seconds = self.dataset(), newton_seconds(*self.size(settings)) / 10
            with self.job("Finding a safe rate", seconds):
                return safe_rate_for(dataset.train.X, dataset.train.y, settings, dataset.columns)

        return self.shared("safe rate", (self.data_key, settings), work, keep=4)

    def rivals(self) -> list[Run]:
        """Both gradients from one start, and at one rate unless each is to have its own."""
        first = replace(self.scene.settings, loss=LOG_LOSS.name)
        second = replace(first, loss=MSE.name)
        refuse_long_training("Training both", [first, second], self.seconds)
        lead = self.run(first)
        if self.scene.is_race and not self.scene.fair:
            second = replace(second, learning_rate=lead.learning_rate)
        return [lead, self.run(second)]

    def played(self) -> Run:
        return self.run(self.scene.settings)

    def measurements(self, run: Run, measure: str) -> Measurements:
        def work(threshold: float, known: Measurements | None) -> Measurements:
            dataset = self.dataset()
            cells = len(run.path) * dataset.row_count * dataset.question.score_count
            seconds = cells * ((1e-9 if known else 8e-9) + run.path.shape[1] * 1e-10)
            with self.job("Scoring every step", min(seconds, 10)):
                return measure_run(run, dataset, threshold, measure, known)

        key, threshold = (self.data_key, run.model.settings, measure), self.scene.threshold
        first = self.shared("measurements", key, lambda: (threshold, work(threshold, None)), keep=4)
        if first[0] == threshold:
            return first[1]
        return self.shared("counts", (key, threshold), lambda: work(threshold, first[1]), keep=2)

    def playback(self, runs: list[Run]) -> Playback:
        measure = self.scene.yardstick
        measure = runs[0].model.settings.loss if measure == AS_TRAINED else measure
        taken = [self.measurements(run, measure) for run in runs]
        return line_up(self.dataset(), runs, taken, self.scene.threshold, measure)

    def checks(self, model: Model, separated: bool) -> list[Check]:
        settings = model.settings

        def work() -> list[Check]:
            dataset, (rows, weights) = self.dataset(), self.size(settings)
            seconds = newton_seconds(rows, weights // dataset.question.score_count)
            try:
                with self.job("Checking the data", seconds * (8 if separated else 0.3)) as progress:
                    return model_checks(dataset, model, separated, progress)
            except InputError:  # naming the cause of a separation is too much work here
                return model_checks(dataset, model, False)

        penalised = bool(settings.l1 or settings.l2)
        key = (
            self.data_key,
            settings.degree,
            settings.intercept,
            settings.balanced,
            penalised,
            SOLVERS[settings.solver].own_penalty,
            separated,
        )
        return self.shared("checks", key, work, keep=2)
