"""Project files to test with: a good one, and ways to spoil it."""

import io
import json
import zipfile

from data.reading.packing import PROJECT_PART
from tests.reference import ROOT

# It was saved by version 1. People keep such files, so it may never be written again.
VERSION_1 = (ROOT / "tests" / "data" / "project-v1.logit").read_bytes()
ODD_VALUES = (
    *(None, True, 0, -1, 2, 10**400, 0.5, 1e308, float("nan"), "", "x", "upload", "test", "\ud800"),
    *("B", "mse_ahead", "iris", [], [0], ["x"], ["x", "x"], [["x", "y"]], [[]], {}, {"x": 1}),
)
GONE = object()


def parts_of(raw):
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method, compresslevel=1) as archive:
        for name, raw in parts.items():
            archive.writestr(name, raw)
    return packed.getvalue()


PARTS = parts_of(VERSION_1)


def with_value(path, value):
    """The good file, with one value of its document changed."""
    holder = document = json.loads(PARTS[PROJECT_PART])
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    return zipped(PARTS | {PROJECT_PART: json.dumps(document)}, zipfile.ZIP_STORED)


def paths_in(value, path=()):
    items = value.items() if isinstance(value, dict) else ()
    for key, inner in enumerate(value[:2]) if isinstance(value, list) else items:
        yield (*path, key)
        yield from paths_in(inner, (*path, key))


def spoilt_files(chance, tries):
    """Each value and each part of the good file is changed in turn, and then the zip itself."""
    for path in paths_in(json.loads(PARTS[PROJECT_PART])):
        for value in chance.sample((*ODD_VALUES, GONE), tries):
            yield (path, value), with_value(path, value)
    for name, raw in PARTS.items():
        yield name, zipped({other: each for other, each in PARTS.items() if other != name})
        for spoilt in (b"", raw[: len(raw) // 2], raw * 2, chance.randbytes(len(raw))):
            yield name, zipped(PARTS | {name: spoilt})
    for _ in range(100 * tries):
        place = chance.choice([chance.randrange(len(VERSION_1)), -chance.randrange(2, 900)])
        yield place, VERSION_1[:place] + chance.randbytes(1) + VERSION_1[place + 1 :]
        yield place, VERSION_1[:place]
