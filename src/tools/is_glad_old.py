"""Prints whether the glad on the PATH is glad 1. Neither it nor glad 2 has a --version."""

import shutil
import subprocess

glad = shutil.which("glad")
usage = subprocess.run([glad, "--help"], capture_output=True).stdout if glad else b""
print(bool(glad) and b"--merge" not in usage)
