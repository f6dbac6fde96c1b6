"""Copies headers, or folders of them, into one folder: copy_headers.py FROM TO NAME..."""

import shutil
import sys
from pathlib import Path


def copy_headers(origin: Path, destination: Path, names: list[str]) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    for name in names:
        source = origin / name
        if source.is_dir():
            shutil.copytree(source, destination / source.name, dirs_exist_ok=True)
        else:
            shutil.copy2(source, destination / source.name)


if __name__ == "__main__":
    copy_headers(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
