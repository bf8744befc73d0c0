"""The text around a snapshot. It is the same in every format, so any version can check it."""

import codecs
import zlib

import msgspec

MAX_BYTES = 1 << 20
BLOCK_BYTES = 4096


class Envelope(msgspec.Struct, frozen=True):
    format: int
    sequence: int
    checksum: str
    snapshot: msgspec.Raw

    @property
    def intact(self) -> bool:
        try:
            return self.checksum == _checksum(self.format, self.sequence, bytes(self.snapshot))
        except RecursionError:
            return False


def seal(format: int, sequence: int, snapshot: bytes) -> bytes:
    checksum = _checksum(format, sequence, snapshot)
    text = msgspec.json.encode(Envelope(format, sequence, checksum, msgspec.Raw(snapshot)))
    if len(text) >= MAX_BYTES:
        raise ValueError(f"a snapshot of {len(snapshot)} bytes is too large to load again")
    # While a file keeps its length, a sync has no metadata to write and needs no free space.
    blocks = len(text) // BLOCK_BYTES + 1
    return text.ljust(blocks * BLOCK_BYTES - 1) + b"\n"


def unseal(text: bytes) -> Envelope | None:
    """None if the text is no envelope at all; otherwise see whether it is `intact`."""
    if len(text) > MAX_BYTES:
        return None
    try:
        return msgspec.json.decode(text.removeprefix(codecs.BOM_UTF8), type=Envelope)
    except (ValueError, RecursionError):
        return None


def _checksum(format: int, sequence: int, snapshot: bytes) -> str:
    # Layout is left out, so that a save which an editor has reformatted still opens.
    compact = msgspec.json.format(snapshot, indent=-1)
    return f"{zlib.crc32(b'%d %d %b' % (format, sequence, compact)):08x}"
