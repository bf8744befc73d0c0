"""The programs that the emulated tests need from the host."""

import os
import shutil


def require(tools, parser):
    """`tools` gives each program's Debian package."""
    # The file system tools need no root here, but are only on root's path.
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if missing := [package for tool, package in tools.items() if not shutil.which(tool)]:
        parser.error(f"first run: apt install {' '.join(missing)}")
