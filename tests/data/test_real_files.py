import pytest

from core.prepare.encoding import label_of
from data import read_table
from tests.reference import REAL, expected, needs_real_files

FILES = expected("files")


@needs_real_files
@pytest.mark.parametrize("name", FILES)
def test_a_real_file_is_read_as_expected(name):
    wanted = FILES[name]
    table = read_table((REAL / "files" / name).read_bytes(), name)
    frame = table.frame
    if wanted["has_header"]:
        ours = {column: column for column in wanted["columns"] if not column.startswith("Unnamed")}
        assert [c for c in frame if c != "row name"] == list(ours)
    else:
        ours = dict(zip(wanted["columns"], frame.columns, strict=True))
    assert len(frame) == wanted["rows"]
    counts = frame[ours[wanted["target"]]].value_counts()
    assert {label_of(label): count for label, count in counts.items()} == wanted["class_counts"]
    for column, figures in wanted["numbers"].items():
        assert frame[ours[column]].sum() == pytest.approx(figures["sum"], rel=1e-7, abs=1e-6)
        assert frame[ours[column]].isna().sum() == figures["missing"]
    for column, levels in wanted["categories"].items():
        assert (table.is_numeric(ours[column]), frame[ours[column]].nunique()) == (False, levels)
    required = {ours[column] for column in wanted["left_out"]}
    usable = {ours[c] for c in [*wanted["numbers"], *wanted["categories"], wanted["target"]]}
    assert required <= set(table.left_out)
    assert not (usable - required) & set(table.left_out)
