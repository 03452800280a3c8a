"""A class on one server, beside the plain app: python -m tests.benchmarks.classroom [parts]

The parts are class, largest, same, heavy, files and soak. Two take arguments: `largest 80 100`
tries those class sizes, and `same ../older` also measures the checkout in that folder. Every
session connects to loopback.
"""

import asyncio
import random
import sys
import time
from contextlib import AsyncExitStack, ExitStack
from pathlib import Path

import numpy as np
import psutil

from data.limits import SETTING
from tests.benchmarks.player import serve_plain
from tests.benchmarks.session import Session
from tests.benchmarks.tables import mixed_csv
from tests.browser.server import serve
from tests.reference import ROOT

CLASS, LESSON_SECONDS, SOAK_SECONDS = 30, 40, 300
ROUNDS = 8
HEAVIEST = {
    "degree 6": ("", "degree=6&steps=20000"),
    "most steps": ("", "steps=20000&tolerance=0"),
    "batch size 1": ("", "batch_size=1&steps=18"),
    "both": ("", "batch_size=1&steps=20000"),
    "degree 2, cross-validated": ("evaluate", "degree=2&tab=validation"),
}


def serve_small():
    return serve(**{SETTING: "small"})


def megabytes(server):
    return psutil.Process(server.pid).memory_info().rss / 1e6


async def join(stack, server, number):
    """Every third student brings a file."""
    session = await stack.enter_async_context(Session(server.url))
    if number % 3 == 0:
        await session.upload(mixed_csv(1000, numeric=4, seed=number))
    return session


async def change_a_setting(session, chance):
    return await session.choose("learning_rate", f"{chance.uniform(0.1, 1):.5f}")


async def take_part(session, number, seconds):
    chance, waits, end = random.Random(number), [], time.monotonic() + seconds
    await asyncio.sleep(chance.uniform(0, 3))
    while time.monotonic() < end:
        waits.append(await change_a_setting(session, chance))
        await asyncio.sleep(max(chance.uniform(2, 4) - waits[-1], 0))
    return waits


async def lesson(server, size, seconds=LESSON_SECONDS, meanwhile=None):
    async with AsyncExitStack() as stack:
        students = [await join(stack, server, number) for number in range(size)]
        work = [take_part(student, n, seconds) for n, student in enumerate(students)]
        results = await asyncio.gather(*work, *([meanwhile] if meanwhile else []))
        chance = random.Random(-1)
        at_once = await asyncio.gather(*(change_a_setting(student, chance) for student in students))
        waits, errors = np.concatenate(results[:size]), sum(len(s.errors) for s in students)
        figures = [np.median(waits), np.quantile(waits, 0.95), np.quantile(at_once, 0.95)]
        print(
            f"{size} students: median {figures[0]:.3f} s, p95 {figures[1]:.3f} s, all at once p95 "
            f"{figures[2]:.2f} s, "
            f"{errors} errors, {megabytes(server):.0f} MB",
            flush=True,
        )
        return figures[1]


async def compare():
    waits = []
    for name, start in (("ours", serve_small), ("plain", serve_plain)):
        with start() as server:
            print(name, end=": ")
            waits.append(await lesson(server, CLASS))
    print(f"p95 ratio: {waits[1] / waits[0]:.1f}")


async def largest(*sizes):
    """With no sizes, the class grows until its p95 is over a second."""
    for size in map(int, sizes or range(60, 181, 20)):
        with serve_small() as server:
            if await lesson(server, size, 25) > 1 and not sizes:
                return


def serve_checkout(folder):
    launcher = (sys.executable, folder / "launcher.py")
    return serve(launcher, PYTHONPATH=str(folder), **{SETTING: "small"})


async def same_change(*checkouts):
    """The class is on one sample, and all type the same new rate at once. Servers take turns."""
    folders = [ROOT, *(Path(checkout).resolve() for checkout in checkouts)]
    classes, waits = [], [[] for _ in folders]
    with ExitStack() as servers:
        async with AsyncExitStack() as stack:
            for folder in folders:
                url = servers.enter_context(serve_checkout(folder)).url
                classes.append(
                    [await stack.enter_async_context(Session(url)) for _ in range(CLASS)]
                )
            for number in range(ROUNDS):
                for students, rounds in zip(classes, waits, strict=True):
                    changes = (
                        each.choose("learning_rate", f"0.{21 + number}") for each in students
                    )
                    rounds.append(await asyncio.gather(*changes))
                    await asyncio.sleep(0.2)
    ours = np.mean(waits[0])
    for folder, students, rounds in zip(folders, classes, waits, strict=True):
        print(
            f"{folder}: mean {np.mean(rounds):.2f} s ({np.mean(rounds) / ours:.1f} times ours), "
            f"p95 {np.quantile(rounds, 0.95):.2f} s, {sum(len(s.errors) for s in students)} errors"
        )


async def heavy():
    raw, peak = mixed_csv(43_000), 0

    async def ask_too_much(server):
        for name, (page, link) in HEAVIEST.items():
            async with Session(server.url, link, page) as session:
                session.errors.clear()
                seconds = await session.upload(raw)
                print(f"  {name}: {seconds:.1f} s {session.errors}")

    async def watch(server):
        nonlocal peak
        while True:
            peak = max(peak, megabytes(server))
            await asyncio.sleep(0.05)

    with serve_small() as server:
        watching = asyncio.create_task(watch(server))
        await lesson(server, CLASS, meanwhile=ask_too_much(server))
        watching.cancel()
    print(f"beside a {len(raw) / 1e6:.1f} MB file; peak {peak:.0f} MB")


async def largest_files():
    """Everyone brings the largest file allowed, at the same instant."""

    async def bring(server, raw):
        async with Session(server.url) as session:
            await session.upload(raw)
            await everyone.wait()
            return session.errors

    everyone, files = asyncio.Barrier(CLASS), [mixed_csv(43_000, seed=n) for n in range(CLASS)]
    with serve_small() as server:
        uploads, peak = asyncio.gather(*(bring(server, raw) for raw in files)), 0
        while not uploads.done():
            peak = max(peak, megabytes(server))
            await asyncio.sleep(0.02)
    refused = [errors for errors in uploads.result() if errors]
    print(f"{CLASS} largest files: {len(refused)} refused, peak {peak:.0f} MB", refused[:1])


async def soak():
    async def come_and_go(server, seat, end):
        chance, errors = random.Random(seat), 0
        await asyncio.sleep(seat / 3)
        while (left := end - time.monotonic()) > 0:
            async with AsyncExitStack() as stack:
                session = await join(stack, server, number := chance.randrange(10_000))
                await take_part(session, number, min(chance.uniform(20, 60), left))
                errors += len(session.errors)
        return errors

    with serve_small() as server:
        end = time.monotonic() + SOAK_SECONDS
        seats = asyncio.gather(*(come_and_go(server, seat, end) for seat in range(CLASS)))
        for _ in range(SOAK_SECONDS // 30):
            await asyncio.sleep(30)
            print(f"{megabytes(server):.0f}", end=" ", flush=True)
        print(f"MB, every 30 s; {sum(await seats)} errors")


if __name__ == "__main__":
    parts = {
        "class": compare,
        "largest": largest,
        "same": same_change,
        "heavy": heavy,
        "files": largest_files,
        "soak": soak,
    }
    asked = []
    for word in sys.argv[1:] or parts:
        if word in parts:
            asked.append([parts[word]])
        elif asked:
            asked[-1].append(word)
        else:
            sys.exit(__doc__)
    for part, *arguments in asked:
        asyncio.run(part(*arguments))
