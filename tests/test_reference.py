import pytest

from tests import reference


def test_missing_real_files_are_skipped_at_home_and_fail_in_ci(monkeypatch, tmp_path):
    monkeypatch.setattr(reference, "REAL", tmp_path / "absent")
    monkeypatch.delenv("CI", raising=False)
    assert reference.may_skip() and reference.expected("files") == {}
    monkeypatch.setenv("CI", "true")
    assert not reference.may_skip()
    with pytest.raises(pytest.fail.Exception, match="shared/data"):
        reference.expected("files")
