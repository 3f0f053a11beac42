"""The frames of the Amyrith Bridge protocol. The async client is `amyrith_protocol.client`."""

from .frames import PROTOCOL, Card, Error, ErrorCode, Event, Language, Lease, Role, Visibility, Welcome

__all__ = ["PROTOCOL", "Card", "Error", "ErrorCode", "Event", "Language", "Lease", "Role", "Visibility", "Welcome"]
