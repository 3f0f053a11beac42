"""Compressing what goes into the store."""

import threading
from pathlib import Path

import zstandard

PLAIN_ITEM_BYTES = 16 * 1024
SMALL_RECORD_BYTES = 16 * 1024

# Typical events, to which a record can refer in place of spelling out their markup and field names.
# They are part of the log's format: if one byte changes, stored events can no longer be read.
PHRASES = (Path(__file__).parent / "log_phrases.txt").read_bytes()


class _Zstd(threading.local):
    """Setting these up costs more than a record, and threads cannot share them."""

    def __init__(self) -> None:
        phrases = zstandard.ZstdCompressionDict(PHRASES, dict_type=zstandard.DICT_TYPE_RAWCONTENT)
        # Little is left of a small record besides its random ids, so the quickest level does nearly as well.
        self.compress_small = zstandard.ZstdCompressor(level=-1, dict_data=phrases).compress
        self.compress = zstandard.ZstdCompressor(level=1).compress
        self.decompress = zstandard.ZstdDecompressor(dict_data=phrases).decompress


_zstd = _Zstd()


def pack_record(data: bytes) -> bytes:
    return _zstd.compress_small(data) if len(data) <= SMALL_RECORD_BYTES else _zstd.compress(data)


def pack_item(data: bytes) -> bytes:
    """A large entity is compressed too: each change writes it whole, and a rest writes a hundred in one step."""
    return _zstd.compress(data) if len(data) > PLAIN_ITEM_BYTES else data


def unpack(data: bytes) -> bytes:
    """A stored record's or entity's JSON. Format 1 stored both plain."""
    return data if data.startswith(b"{") else _zstd.decompress(data)
