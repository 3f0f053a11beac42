"""The zip file of XML documents that both xlsx and ods are."""

import io
import zipfile
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from .rows import Unreadable

MOST_UNPACKED_MIB = 50


def unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(member.file_size for member in packed.infolist()) > MOST_UNPACKED_MIB << 20:
            raise Unreadable("unpacks_too_large", MOST_UNPACKED_MIB)
        # No more than a member declares, which may be a lie.
        return {member.filename: packed.open(member).read(member.file_size) for member in packed.infolist()}


def parsed(document: bytes | None) -> Element:
    """Tags lose their prefix and attributes keep theirs, since the namespaces vary with a format's edition."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: builder.start(tag.rpartition(":")[2], attributes)
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.Parse(document or b"<missing/>", True)
    return builder.close()
