"""An SD card with the image on it, as a laptop sees it, and as a repair bench would."""

import hashlib
import lzma
import os
import struct
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

SECTOR = 512
DIRTY_FLAG = 65
CHUNK = 1 << 20


def run(*command, accept=(0,), **options):
    done = subprocess.run(command, capture_output=True, **options)
    assert done.returncode in accept, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


class Card:
    def __init__(self, image, path):
        self._image = image
        self.path = path
        self.flash()

    def flash(self):
        with lzma.open(self._image) as image, self.path.open("wb") as card:
            while chunk := image.read(CHUNK):
                if chunk.count(0) == len(chunk):
                    card.seek(len(chunk), os.SEEK_CUR)
                else:
                    card.write(chunk)
            # QEMU takes only a power of two.
            card.truncate(1 << (card.tell() - 1).bit_length())
        table = self._bytes(446, 32)
        self._fat, self._ext4 = (
            (first * SECTOR, count * SECTOR) for first, count in struct.iter_unpack("<8xII", table)
        )

    def names(self, folder=""):
        listing = self._mtools("mdir", "-b", f"::{folder}", accept=(0, 1)).decode()
        return {Path(line).name for line in listing.splitlines()}

    def read(self, name):
        return self._mtools("mcopy", f"::{name}", "-")

    def read_folder(self, folder):
        return {name: self.read(f"{folder}/{name}") for name in self.names(folder)}

    def write(self, name, data):
        self._mtools("mcopy", "-o", "-", f"::{name}", input=data)

    def make_folder(self, folder, files=None):
        self._mtools("mmd", f"::{folder}")
        for name, data in (files or {}).items():
            self.write(f"{folder}/{name}", data)

    def delete(self, name):
        self._mtools("mdeltree", f"::{name}")

    def fingerprint(self):
        """Of every byte before the saves: the partition table and the whole FAT partition."""
        return hashlib.sha256(self._bytes(0, self._ext4[0])).hexdigest()

    def check_fat(self):
        """Passes over the flag that says it was not put away, which any cut in a write leaves."""
        with TemporaryDirectory() as scratch:
            copy = Path(scratch, "fat")
            fat = bytearray(self._bytes(*self._fat))
            fat[DIRTY_FLAG] = 0
            copy.write_bytes(fat)
            run("fsck.vfat", "-n", copy)

    def saves_partition(self):
        return self._bytes(*self._ext4)

    def overwrite_saves_partition(self, offset, data):
        with self.path.open("r+b") as card:
            card.seek(self._ext4[0] + offset)
            card.write(data)

    def stored(self):
        """Every file on the saves partition, by path. Works on a copy, so the Pi may be on."""
        with TemporaryDirectory() as scratch:
            copy, files = Path(scratch, "copy"), Path(scratch, "files")
            copy.write_bytes(self.saves_partition())
            files.mkdir()
            run("e2fsck", "-p", "-E", "journal_only", copy, accept=(0, 1))
            run("debugfs", "-R", f"rdump / {files}", copy)
            found = (path for path in files.rglob("*") if path.is_file())
            return {path.relative_to(files).as_posix(): path.read_bytes() for path in found}

    def _mtools(self, tool, *arguments, **options):
        return run(tool, "-i", f"{self.path}@@{self._fat[0]}", *arguments, **options)

    def _bytes(self, start, length):
        with self.path.open("rb") as card:
            card.seek(start)
            return card.read(length)
