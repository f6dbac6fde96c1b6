"""Writes pages into a user's folder, and touches no file there that it did not write itself.

Each folder gets a record of the files that were written into it, with their hashes. A file is
replaced or deleted only while it still has that hash.
"""

import hashlib
import json
import os
from pathlib import Path
from typing import Optional

from terminal import fail

RECORD = "tukor-files.json"
RECORD_VERSION = 1

# What a page consisted of before there were records.
PROGRAM_FILES = {"program.js", "program.wasm", "assets.bin", "manifest.json"}
PAGE_FILES = {"index.html", "style.css", "page.js", "canvas.js", "panel.js"}

Files = dict[str, bytes]  # by name
Site = dict[str, Files]  # by folder, where "" is the top


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_plain_file(path: Path) -> Optional[bytes]:
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def read_record(folder: Path) -> Optional[dict[str, str]]:
    """Maps names to hashes. None if the folder has no record, or one that is not ours."""
    try:
        record = json.loads(read_plain_file(folder / RECORD) or b"")
        hashes = dict(record["files"])
        is_ours = record["version"] == RECORD_VERSION
        return hashes if is_ours and all(Path(n).name == n for n in hashes) else None
    except (ValueError, KeyError, TypeError):
        return None


def list_written(folder: Path) -> set[str]:
    """The names that an earlier run has left in a folder."""
    if (record := read_record(folder)) is not None:
        return {RECORD, *record}
    is_old_page = all((folder / name).is_file() for name in PROGRAM_FILES)
    return PROGRAM_FILES | PAGE_FILES if is_old_page else set()


def is_unchanged(path: Path, record: dict[str, str]) -> bool:
    data = read_plain_file(path) if path.name in record else None
    return data is not None and digest(data) == record[path.name]


def find_obstacles(folder: Path, files: Files) -> list[Path]:
    """What writing would overwrite, and is not ours."""
    for path in (folder, *folder.parents):
        if os.path.lexists(path) and not os.path.isdir(path):
            return [path]
    record = read_record(folder)
    names = [*files, RECORD] if record is None else [*files]
    return [
        folder / name
        for name in names
        if os.path.lexists(folder / name)
        and not is_unchanged(folder / name, record or {})
    ]


def replace(path: Path, data: bytes) -> None:
    """Makes a new file, since the old one may have a second name elsewhere."""
    path.unlink(missing_ok=True)
    with open(path, "xb") as file:
        try:
            file.write(data)
            file.flush()
        except BaseException:
            path.unlink()  # the next run would take half a file for the user's
            raise


def write_folder(folder: Path, files: Files) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    record = read_record(folder) or {}
    try:
        for name, data in files.items():
            replace(folder / name, data)
            record[name] = digest(data)
        for name in record.keys() - files.keys():
            if is_unchanged(folder / name, record):
                (folder / name).unlink()
            del record[name]
    finally:
        text = json.dumps({"version": RECORD_VERSION, "files": record}, indent=1)
        replace(folder / RECORD, text.encode())


def write_site(folder: Path, site: Site) -> None:
    """Writes nothing if any of the user's files is in the way."""
    obstacles = {
        path for name in site for path in find_obstacles(folder / name, site[name])
    }
    if obstacles:
        names = [f'"{path}"' for path in sorted(obstacles)]
        more = f" and {len(names) - 3} more" if names[3:] else ""
        fail(
            f"nothing was written, because that would overwrite {', '.join(names[:3])}{more}, "
            "which you have made or changed; give --out another folder, or move what is in the way"
        )
    for name, files in site.items():
        write_folder(folder / name, files)
