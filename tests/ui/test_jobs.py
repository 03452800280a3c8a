"""The waiting lines, the turns and the time limit. Events put the threads in order."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from core import InputError, Settings, train
from core.cancelling import cancellable, chance_to_cancel
from data import read_table
from data.limits import SETTING
from tests.benchmarks.tables import mixed_csv, wide_csv, workbook_of
from ui.compute.estimates import reading_seconds, refuse_long_training, training_seconds
from ui.hosting import jobs, page_queue, uploads
from ui.state.upload import Upload

SHORT, LONG = 1, 5  # estimated seconds
AT_MOST = 20  # seconds; only a failing test waits this long


class MovedOn(BaseException):
    """As Streamlit raises when the bar is drawn for a visitor who has changed something."""


class Guest:
    """One visitor's job, which goes on until it is told to finish."""

    def __init__(self, seconds):
        self.seconds, self.shown = seconds, queue.SimpleQueue()
        self.began, self.may_finish, self.has_left = (threading.Event() for _ in range(3))

    def progress(self, share, text):
        if self.has_left.is_set():
            raise MovedOn
        self.shown.put(text)

    def empty(self):
        pass

    def work(self):
        jobs._bar.set(self)
        with page_queue.in_page_queue(), jobs.job("Training", self.seconds):
            self.began.set()
            while not self.may_finish.wait(0.002):
                chance_to_cancel()

    def is_waiting(self):
        texts = [self.shown.get(timeout=AT_MOST) for _ in range(2)]
        return texts[1].startswith("Waiting") and not self.began.is_set()


@pytest.fixture
def arrive(monkeypatch):
    monkeypatch.setattr(jobs, "REDRAW", 0.005)
    monkeypatch.setattr(jobs, "give_memory_back", lambda: None)
    monkeypatch.setattr(page_queue, "PATIENCE", 2 * AT_MOST)
    guests = []

    def start(seconds):
        guests.append(guest := Guest(seconds))
        guest.ending = pool.submit(guest.work)
        return guest

    with ThreadPoolExecutor(4) as pool:
        yield start
        for guest in guests:
            guest.may_finish.set()


def running(guest):
    assert guest.began.wait(AT_MOST)
    return guest


def test_long_jobs_take_turns_while_shorter_ones_and_pages_pass(arrive):
    first, second = running(arrive(LONG)), arrive(LONG)
    assert second.is_waiting()
    running(arrive(SHORT))
    running(arrive(0)).may_finish.set()
    assert not second.began.is_set()
    first.may_finish.set()
    running(second)


def test_a_visitor_who_moves_on_gives_up_the_turn_or_the_place_in_line(arrive):
    first, second, third = running(arrive(LONG)), arrive(LONG), arrive(LONG)
    assert second.is_waiting()
    second.has_left.set()
    assert isinstance(second.ending.exception(AT_MOST), MovedOn)
    assert third.is_waiting()
    first.has_left.set()
    assert isinstance(first.ending.exception(AT_MOST), MovedOn)
    running(third)
    assert arrive(LONG).is_waiting()


def test_a_long_job_pauses_for_a_page(arrive, monkeypatch):
    paused = threading.Event()
    clock = SimpleNamespace(monotonic=page_queue.time.monotonic, sleep=lambda _: paused.set())
    running(arrive(LONG))
    monkeypatch.setattr(page_queue, "time", clock)
    assert not paused.is_set()
    running(arrive(0))
    assert paused.wait(AT_MOST)


def test_the_time_limit_stops_only_the_job_that_used_the_time(arrive, monkeypatch):
    used = {}
    monkeypatch.setattr(jobs.time, "thread_time", lambda: used.setdefault(threading.get_ident(), 0))
    first = running(arrive(LONG))
    (its_thread,) = used
    second = arrive(LONG)
    assert second.is_waiting()
    used[its_thread] = 1e6
    assert "Training was stopped" in str(first.ending.exception(AT_MOST))
    running(second).may_finish.set()
    assert second.ending.exception(AT_MOST) is None


def test_the_work_cannot_take_the_time_limit_for_bad_data(arrive, monkeypatch):
    monkeypatch.setattr(jobs.time, "thread_time", count(step=1e6).__next__)
    monkeypatch.setattr(jobs, "PAUSE_EVERY", 0)
    jobs._bar.set(Guest(0))
    with pytest.raises(InputError, match=r"^Reading was stopped"), jobs.job("Reading", 0):
        read_table(workbook_of(mixed_csv(5)), "book.xlsx")


def chances_in(work):
    chances = []
    with cancellable(lambda: chances.append(1)):
        work()
    return len(chances)


@pytest.mark.parametrize(
    "make",
    [
        lambda size: workbook_of(mixed_csv(size)),
        lambda size: mixed_csv(size) + b"1,2\n",
        lambda size: wide_csv(12, size),
    ],
    ids=["workbook", "ragged", "wide"],
)
def test_a_larger_file_gives_more_chances_to_cancel(make):
    small, large = (chances_in(lambda n=n: read_table(make(n), "table")) for n in (20, 60))
    assert large >= small + 40


def test_one_newton_step_of_the_lasso_gives_many_chances_to_cancel():
    X = np.random.default_rng(0).normal(size=(200, 60))
    settings = Settings(solver="newton", l1=1e-4, steps=1)
    assert chances_in(lambda: train(X, X.sum(axis=1) > 0, settings)) > 50


@pytest.mark.parametrize(
    ("rows", "changes", "advice"),
    [
        (5_000, {"steps": 20_000, "batch_size": 1}, "Use fewer steps, or Newton as the solver."),
        (5_000, {"steps": 500, "batch_size": 1}, "Use fewer steps, or a larger batch, or Newton"),
        (9_000, {"solver": "newton", "loss": "mse"}, "Use log-loss, or an L2 penalty."),
        (99_000, {"solver": "firth"}, "Use fewer features, or a file with fewer rows."),
    ],
)
def test_a_refusal_advises_only_what_would_be_enough(monkeypatch, rows, changes, advice):
    monkeypatch.setenv(SETTING, "small")
    with pytest.raises(InputError) as refusal:
        refuse_long_training(
            "Training", [Settings(**changes)], lambda each: training_seconds(rows, 1100, each)
        )
    assert advice in str(refusal.value)


def test_a_fit_that_is_paused_anywhere_holds_up_no_other_fit():
    X, y = np.arange(8.0)[:, None], [0, 1, 0, 0, 1, 1, 0, 1]
    with ThreadPoolExecutor(1) as another_visitor:

        def let_another_fit_finish():
            assert another_visitor.submit(train, X, y, Settings(steps=2)).result(2).steps == 2

        with cancellable(let_another_fit_finish):
            assert train(X, y, Settings(steps=2)).steps == 2


@pytest.mark.parametrize(("rows", "holds_the_line"), [(100, False), (20_000, True)])
def test_a_large_file_is_read_in_line_however_quick_it_is(rows, holds_the_line, monkeypatch):
    monkeypatch.setattr(uploads, "require_room", lambda upload, megabytes: None)
    upload = Upload("table.csv", mixed_csv(rows), "table")
    assert reading_seconds(upload.raw) < jobs.QUICK
    jobs._bar.set(Guest(0))
    with uploads.opening(upload, "Reading the file"):
        if is_free := jobs._SHORT_JOBS.acquire(blocking=False):
            jobs._SHORT_JOBS.release()
    assert is_free != holds_the_line
