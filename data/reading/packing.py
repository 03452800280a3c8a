"""What kind of file this is. A packed table is unpacked, and another format is refused by name."""

import gzip
import io
import lzma
import re
import zipfile
import zlib
from typing import IO

from core import InputError
from data.limits import limits, refuse_above
from data.phrases import counted, named

ZIP, GZIP = b"PK\x03\x04", b"\x1f\x8b"
LISTED_PART, MOST_PARTS = b"PK\x01\x02", 10_000
SAVE_AS_CSV = "Save it as CSV or .xlsx, with File > Save As."
UNPACK = "Unpack it, and upload the table."
PROJECT_PART = "logit-project.json"
PROJECT_START = rb".{30}" + re.escape(PROJECT_PART.encode())  # the name of a zip's first part
OTHER_FORMATS = (
    (PROJECT_START, "a project file", "Open it with the upload box in the sidebar."),
    (rb"\xd0\xcf\x11\xe0", "an old or locked Excel workbook", SAVE_AS_CSV),
    (rb"PK.{28}mimetypeapplication/vnd\.oasis", "an OpenDocument (.ods) file", SAVE_AS_CSV),
    (rb"%PDF", "a PDF", "Copy the table into a spreadsheet, and save it as CSV."),
    (rb"\$FL[23]", "an SPSS file", "In SPSS, save it as CSV with File > Export > CSV Data."),
    (
        rb"<stata_dta>|[\x69-\x73][\x01\x02]\x01\x00",
        "a Stata file",
        "In Stata, save it as CSV with “export delimited”.",
    ),
    (
        rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
        "a SAS file",
        "In SAS, save it as CSV with PROC EXPORT.",
    ),
    (rb"RD[XA][23]\n|X\n\x00\x00\x00", "an R data file", "In R, save it as CSV with write.csv."),
    (rb"PAR1.\x04|ARROW1\x00", "a Parquet or Arrow file", "In pandas, save it as CSV with to_csv."),
    (
        rb"(?i)(?:\xef\xbb\xbf)?(?:\s|%[^\n]*+)*+@relation\s",
        "an ARFF file",
        "In Weka, open it and save it as CSV.",
    ),
    (rb"7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|.{257}ustar[ \x00]", "an archive", UNPACK),
)
WORKBOOK_PART = "[Content_Types].xml"
ASIDE = r"(?i)(?:.*/)?(?:__MACOSX/.*|\.[^/]*|(?:readme|licen[cs]e)[^/]*)|.*(?:/|\.(?:md|pdf|names))"
# Bad bytes can fail in any of the decompressors, and a password raises RuntimeError.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    OSError,
    EOFError,
    RuntimeError,
    ValueError,
)


def is_zip(raw: bytes) -> bool:
    return raw.startswith(ZIP)


def is_workbook(raw: bytes) -> bool:
    return any(part.filename.startswith("xl/") for part in _parts(raw))


def is_project(raw: bytes) -> bool:
    """Its start is enough, so that a file whose end is lost is still known for what it was."""
    has_the_start = bool(re.match(PROJECT_START, raw, re.DOTALL))
    return has_the_start or any(part.filename == PROJECT_PART for part in _parts(raw))


def unpacked_size(raw: bytes) -> int:
    """As the file claims it, for an estimate of the work."""
    if raw.startswith(GZIP):
        return min(int.from_bytes(raw[-4:], "little"), limits().megabytes * 10**6)
    return sum(part.file_size for part in _parts(raw)) or len(raw)


def unpack(raw: bytes) -> bytes:
    """The bytes of a text file or a workbook."""
    refuse_above(limits().megabytes, len(raw) / 1e6, "The file", "MB")
    _refuse_other_formats(raw)
    if raw.startswith(GZIP) or (is_zip(raw) and not is_workbook(raw)):
        most = limits().megabytes * 10**6
        try:
            with _only_file(raw) as packed:
                raw = packed.read(most + 1)
        except InputError:
            raise
        except DAMAGE as error:
            raise InputError("This file is damaged, or is locked with a password.") from error
        if len(raw) > most:
            raise InputError(
                f"The file has more than {limits().megabytes:,} MB unpacked, and the limit here is "
                f"{limits().megabytes:,}."
            )
        _refuse_other_formats(raw)
    return raw


def open_zip(raw: bytes) -> zipfile.ZipFile:
    """Its parts are counted first, since a list of them takes many times the file's own memory."""
    refuse_above(MOST_PARTS, raw.count(LISTED_PART), "The archive", "parts")
    return zipfile.ZipFile(io.BytesIO(raw))


def _parts(raw: bytes) -> list[zipfile.ZipInfo]:
    try:
        return open_zip(raw).infolist() if is_zip(raw) else []
    except DAMAGE:
        return []


def _only_file(raw: bytes) -> IO[bytes] | gzip.GzipFile:
    if not is_zip(raw):
        return gzip.GzipFile(fileobj=io.BytesIO(raw))
    archive = open_zip(raw)
    if WORKBOOK_PART in archive.namelist():
        raise InputError("This is an Office document, but not a workbook. Save the table as CSV.")
    names = [name for name in archive.namelist() if not re.fullmatch(ASIDE, name)]
    if len(names) != 1:
        which = f" ({named(names)})" if names else ""
        raise InputError(f"The archive holds {counted(len(names), 'file')}{which}. {UNPACK}")
    return archive.open(names[0])


def _refuse_other_formats(raw: bytes) -> None:
    for start, kind, remedy in OTHER_FORMATS:
        if re.match(start, raw[:100_000], re.DOTALL):
            raise InputError(f"This is {kind}, which cannot be read here. {remedy}")
