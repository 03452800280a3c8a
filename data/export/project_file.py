"""The container of a project file: a zip of one JSON document and its attachments.

docs/project-file.md describes it. `ui.state.project` knows what the document means.
"""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from core import InputError
from data.limits import limits, refuse_above
from data.reading.packing import DAMAGE, PROJECT_PART, open_zip

ENDING = ".logit"
FORMAT, VERSION = "logit-playground-project", 1
DOCUMENT_MEGABYTES = 2
NEWER = "It was saved by a newer version of Logit Playground, which this server cannot read."
_BROKEN = "it is incomplete, or was changed after it was saved"


def damaged(reason: str) -> InputError:
    return InputError(f"The project file is damaged: {reason}.")


def pack(document: Mapping[str, Any], attachments: Mapping[str, bytes]) -> bytes:
    """The same contents always give the same bytes."""
    whole = {"format": FORMAT, "version": VERSION, **document}
    parts = {PROJECT_PART: json.dumps(whole, ensure_ascii=False).encode(), **attachments}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, raw in parts.items():
            archive.writestr(zipfile.ZipInfo(name), raw, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


class Container:
    """Only the parts that are asked for are unpacked, and each only if its size is allowed."""

    def __init__(self, raw: bytes) -> None:
        refuse_above(limits().megabytes, len(raw) / 1e6, "The file", "MB")
        try:
            self._archive = open_zip(raw)
        except InputError:
            raise
        except DAMAGE as error:
            raise damaged(_BROKEN) from error

    def document(self) -> dict[str, Any]:
        raw = self.part(PROJECT_PART, DOCUMENT_MEGABYTES, "The list of settings")
        try:
            document = json.loads(raw)
            json.dumps(document, ensure_ascii=False).encode()  # no page can show half a character
        except (ValueError, RecursionError) as error:
            raise damaged("its settings cannot be read") from error
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise damaged("it does not name its format")
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise damaged("it does not name its version")
        if version > VERSION:
            raise InputError(NEWER)
        return document

    def part(self, name: str, megabytes: int, subject: str) -> bytes:
        try:
            entry = self._archive.getinfo(name)
        except KeyError as error:
            raise damaged("one of its parts is missing") from error
        refuse_above(megabytes, entry.file_size / 1e6, subject, "MB unpacked")
        # The other methods unpack all that they are given, however little is asked for.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged("it is packed in an unknown way")
        try:
            with self._archive.open(entry) as packed:
                return packed.read(entry.file_size + 1)  # to its end, where its checksum is tested
        except (*DAMAGE, OverflowError) as error:
            raise damaged(_BROKEN) from error
