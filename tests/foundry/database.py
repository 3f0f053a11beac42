"""The world's documents, and who may change them."""

import copy
import re
import secrets
import string
import time

ASSISTANT, OWNER = 3, 3
WORLD_TYPES = ("User", "Setting", "Folder", "Actor", "Item", "Scene", "Combat", "ChatMessage", "JournalEntry", "Macro")
EMBEDDED = {
    "ActiveEffect": "effects",
    "AmbientLight": "lights",
    "Combatant": "combatants",
    "Item": "items",
    "JournalEntryPage": "pages",
    "Token": "tokens",
    "Wall": "walls",
}


class Refused(Exception):
    """The server does not carry out this request."""


def random_id():
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def merge(target, changes):
    """Objects merge and all else is replaced; `-=key` deletes a key and `==key` replaces an object."""
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif key.startswith("=="):
            target[key[2:]] = value
        elif isinstance(value, dict):
            target[key] = merge(target[key] if isinstance(target.get(key), dict) else {}, value)
        else:
            target[key] = value
    return target


def find(documents, document_id):
    return next((entry for entry in documents if entry["_id"] == document_id), None)


def require(documents, kind, document_id):
    document = find(documents, document_id)
    if document is None or document.get("_tombstone"):
        raise Refused(f'{kind} "{document_id}" does not exist!')
    return document


class Database:
    def __init__(self):
        self.collections = {kind: [] for kind in WORLD_TYPES}

    @property
    def packs(self):
        """Compendium packs are the collections named `world.<name>`. They hold Items."""
        names = [name for name in self.collections if name not in WORLD_TYPES]
        return [{"id": name, "label": name.removeprefix("world.").title(), "type": "Item"} for name in names]

    def modify(self, user, request):
        """Carries out a create, update or delete, whole or not at all; returns what to tell every browser."""
        kind, action, parent_uuid = request["type"], request["action"], request.get("parentUuid")
        path = parent_uuid.split(".") if parent_uuid else []
        root_kind = request["options"].get("pack") or (path[0] if path else kind)
        draft = list(self.collections[root_kind])
        entries = request["entries"]
        root_ids = [path[1]] if path else [entry.get("_id") for entry in entries]
        draft = [copy.deepcopy(entry) if entry["_id"] in root_ids else entry for entry in draft]
        parents = self.resolve(draft, path)
        for entry in entries:
            if action != "delete":
                entry["_stats"] = {"modifiedTime": int(time.time() * 1000), "lastModifiedBy": user["_id"]}
            if kind == "Actor" and parents:
                self.authorise(user, action, "Token", parents[-1], entry={}, parents=parents[:-1])
                merge(parents[-1]["delta"], {key: value for key, value in entry.items() if key != "_id"})
            else:
                siblings = parents[-1].setdefault(EMBEDDED[kind], []) if parents else draft
                getattr(self, action)(user, request, entry, siblings, parents)
        self.collections[root_kind] = draft
        touched = root_ids if path else [entry["_id"] for entry in entries]
        roots = {root_id: find(draft, root_id) for root_id in touched}
        return {**request, "userId": user["_id"], "rootType": root_kind, "roots": roots}

    def resolve(self, roots, path):
        """The documents along a uuid. A token's own actor is its delta."""
        chain = []
        for kind, document_id in zip(path[::2], path[1::2], strict=True):
            if not chain:
                chain.append(require(roots, kind, document_id))
            elif kind == "Actor":
                chain.append(chain[-1]["delta"])
            else:
                chain.append(require(chain[-1].get(EMBEDDED[kind], []), kind, document_id))
        return chain

    def inherited(self, kind, parents):
        """The embedded documents that an unlinked token's actor has from its base actor."""
        if len(parents) < 3 or parents[-1] is not parents[-2].get("delta"):
            return []
        base = find(self.collections["Actor"], parents[-2]["actorId"])
        return base[EMBEDDED[kind]] if base else []

    def create(self, user, request, entry, siblings, parents):
        kind = request["type"]
        if not (request["options"].get("keepId") and entry.get("_id")):
            entry["_id"] = random_id()
        if not re.fullmatch(r"[A-Za-z0-9]{16}", entry["_id"]):
            raise Refused(f"{entry['_id']!r} is no valid 16-character alphanumeric id")
        self.authorise(user, "create", kind, entry, entry, parents)
        existing = find(siblings, entry["_id"])
        taken = existing or find(self.inherited(kind, parents), entry["_id"])
        if parents and taken and not taken.get("_tombstone"):
            raise Refused(f"The _id [{entry['_id']}] already exists within the parent collection")
        if existing:
            siblings.remove(existing)
        if "ownership" in entry and not parents:
            entry["ownership"][user["_id"]] = OWNER
        siblings.append(copy.deepcopy(entry))

    def update(self, user, request, entry, siblings, parents):
        document = self.writable(request["type"], entry["_id"], siblings, parents)
        self.authorise(user, "update", request["type"], document, entry, parents)
        merge(document, copy.deepcopy(entry))

    def delete(self, user, request, entry, siblings, parents):
        document = self.writable(request["type"], entry["_id"], siblings, parents)
        self.authorise(user, "delete", request["type"], document, {}, parents)
        siblings.remove(document)
        if find(self.inherited(request["type"], parents), entry["_id"]):
            siblings.append({"_id": entry["_id"], "_tombstone": True})

    def writable(self, kind, document_id, siblings, parents):
        inherited = find(self.inherited(kind, parents), document_id)
        if inherited and not find(siblings, document_id):
            siblings.append(copy.deepcopy(inherited))
        return require(siblings, kind, document_id)

    def authorise(self, user, action, kind, document, entry, parents):
        if user["role"] < ASSISTANT and not self.player_may(user["_id"], action, kind, document, entry, parents):
            raise Refused(f"User {user['name']} lacks permission to {action} {kind} [{document['_id']}]")

    def player_may(self, user_id, action, kind, document, entry, parents):
        fields = {key.removeprefix("-=").removeprefix("==") for key in entry} - {"_id", "_stats"}
        if action == "update" and fields & {"ownership", "author", "role"}:
            return False
        match kind:
            case "ChatMessage" | "Macro":
                return document.get("author") == user_id
            case "Setting":
                return document.get("user") == user_id
            case "User":
                return action == "update" and document["_id"] == user_id
            case "Combat":
                return action == "update" and fields <= {"round", "turn"}
            case "Combatant":
                allowed = action == "create" or (action == "update" and fields <= {"initiative", "flags", "defeated"})
                return allowed and self.owns(user_id, document)
            case "Token":
                return action == "update" and self.owns(user_id, document)
        if parents:
            return self.owns(user_id, parents[1] if "tokens" in parents[0] else parents[0])
        return action == "update" and self.owns(user_id, document)

    def owns(self, user_id, document):
        """Tokens and combatants belong to whoever owns their actor."""
        if "actorId" in document:
            document = find(self.collections["Actor"], document["actorId"]) or {}
        ownership = document.get("ownership", {})
        return ownership.get(user_id, ownership.get("default", 0)) == OWNER
