"""The bytes of a text file as text."""

import codecs
from collections.abc import Collection

import chardet

from core import InputError
from data.table import ENCODINGS

NOT_TABLES = ("{", "[{", "[\n", "<?xml", "<!doctype", "<html")
_KEYS = {codecs.lookup(name).name: name for name in ENCODINGS} | {"utf-8-sig": "utf_8"}


def detect_encoding(raw: bytes, among: Collection[str]) -> str:
    names = [codec for codec, name in _KEYS.items() if name in among]
    found = chardet.detect(raw, max_bytes=len(raw), prefer_superset=True, include_encodings=names)
    if found["encoding"] is None:
        raise InputError("This file is not a table: it is not text.")
    return _KEYS.get(codecs.lookup(found["encoding"]).name, "utf_8")


def decode(raw: bytes, encoding: str) -> str:
    """With a plain line end after each line."""
    text = raw.decode(encoding, errors="replace").lstrip("\ufeff")
    if "\0" in text:
        raise InputError(f"This file is not a table: it is not text in {ENCODINGS[encoding]}.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text[:200].lstrip().lower().startswith(NOT_TABLES):
        raise InputError(
            "This looks like JSON, XML or a web page, not a table. Save it as CSV. If it is a "
            "report, open it in your browser: only a project file (.logit) brings work back."
        )
    if not text.endswith("\n") or text.endswith("\n\n"):  # checked first, to spare a large copy
        text = text.rstrip("\n\x1a") + "\n"
    return text
