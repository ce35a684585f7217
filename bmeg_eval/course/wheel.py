"""An edition as one wheel: the installed package, with the edition's files as its course."""

import base64
import csv
import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import distribution
from pathlib import Path

import bmeg_eval
from bmeg_eval._shared.edition import FILE_NAME, Edition
from bmeg_eval._shared.writing import write_whole
from bmeg_eval.course.contents import FINGERPRINTS, files_in

Fingerprints = dict[str, dict[str, list[str]]]  # by question: what is asked, and its keys
_COURSE = "bmeg_eval/_course/"
_WHEEL = "Wheel-Version: 1.0\nGenerator: bmeg-eval\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheel(
    folder: Path, edition: Edition, files: Mapping[str, bytes], fingerprints: Fingerprints
) -> Path:
    """Each build has a later version than the last, since pip skips one that it already has."""
    release = re.sub(r"\.?[a-z+].*", "", bmeg_eval.__version__)
    version = f"{release}.post{datetime.now(UTC):%Y%m%d%H%M%S}"
    course = {**files, FILE_NAME: _for_students(edition)}
    course[FINGERPRINTS] = json.dumps(fingerprints).encode()
    course |= {name: (edition.folder / name).read_bytes() for name in edition.questions}
    package = Path(bmeg_eval.__file__).parent
    rooms = [p.name for p in package.iterdir() if not p.name.startswith((".", "__pyc", "_course"))]
    contents = {f"bmeg_eval/{name}": data for name, data in files_in(package, *rooms).items()}
    contents |= {_COURSE + name: data for name, data in course.items()}
    info = f"bmeg_eval-{version}.dist-info"
    contents |= {f"{info}/{name}": text.encode() for name, text in _metadata(version).items()}
    contents[f"{info}/RECORD"] = _record(contents, f"{info}/RECORD")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    path = folder / f"bmeg_eval-{version}-py3-none-any.whl"
    write_whole(path, buffer.getvalue())
    return path


def earlier_builds(folder: Path) -> dict[Path, Fingerprints]:
    """The fingerprints of the own questions in each edition that was built into this folder."""
    found = {}
    for path in filter(zipfile.is_zipfile, sorted(folder.glob("bmeg_eval-*.whl"))):
        with zipfile.ZipFile(path) as archive:
            if _COURSE + FINGERPRINTS in archive.namelist():
                found[path] = json.loads(archive.read(_COURSE + FINGERPRINTS))
    return found


def _for_students(edition: Edition) -> bytes:
    """The edition's file without its comments and quiz. JSON's values are TOML's too."""
    settings = {
        "title": edition.title,
        "lessons": [lesson.path if lesson.own else lesson.name for lesson in edition.lessons],
        "questions": edition.questions,
        "files": edition.files,
        "solutions": edition.solutions,
        "unmarked": edition.unmarked,
    } | ({} if edition.marked is None else {"marked": edition.marked})
    lines = (
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()
    )
    return "".join(lines).encode()


def _metadata(version: str) -> dict[str, str]:
    installed = distribution("bmeg-eval")
    inner = (file.parts for file in installed.files or () if ".dist-info" in file.parts[0])
    names = ["METADATA", "entry_points.txt"]
    names += ["/".join(parts[1:]) for parts in inner if parts[1] == "licenses"]
    texts = {name: installed.read_text(name) or "" for name in names}
    texts["METADATA"] = re.sub(
        "(?m)^Version: .*", f"Version: {version}", texts["METADATA"], count=1
    )
    return texts | {"WHEEL": _WHEEL}


def _record(contents: Mapping[str, bytes], own_name: str) -> bytes:
    def digest(data: bytes) -> str:
        return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")

    rows = [(name, f"sha256={digest(data)}", str(len(data))) for name, data in contents.items()]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([*rows, (own_name, "", "")])
    return text.getvalue().encode()
