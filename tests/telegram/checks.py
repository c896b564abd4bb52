"""What Telegram demands of a call: its published schema, its limits and its flood rules."""

import json
from collections import defaultdict, deque
from functools import cache
from urllib.parse import urlsplit

from tests.shared import SHARED

SCALARS = {"Integer": int, "Float": int | float, "String": str, "Boolean": bool, "InputFile": bytes}


class ViolationError(Exception):
    """The bot made a call that it never should."""


def require(condition, complaint):
    if not condition:
        raise ViolationError(complaint)


@cache
def schema():
    path = SHARED / "telegram" / "api.json"
    return json.loads(path.read_text()) if path.exists() else None


def check_schema(method, parameters):
    if schema():
        require(method in schema()["methods"], "no such method")
        fault = _fault_in_fields(schema()["methods"][method], parameters)
        require(not fault, fault)


def _fault_in_fields(definition, value):
    fields = {field["name"]: field for field in definition.get("fields", ())}
    for name in value.keys() - fields.keys():
        return f"unknown field {name}"
    for name, field in fields.items():
        if name not in value:
            if field["required"]:
                return f"{name} is missing"
        elif not any(_is(kind, value[name]) for kind in field["types"]):
            return f"{name} is not {' or '.join(field['types'])}"
    return None


def _is(kind, value):
    if kind in SCALARS:
        return isinstance(value, SCALARS[kind]) and isinstance(value, bool) == (kind == "Boolean")
    if kind.startswith("Array of "):
        item = kind.removeprefix("Array of ")
        return isinstance(value, list) and all(_is(item, each) for each in value)
    definition = schema()["types"][kind]
    if subtypes := definition.get("subtypes"):
        return any(_is(subtype, value) for subtype in subtypes)
    return isinstance(value, dict) and not _fault_in_fields(definition, value)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def check_text(text, entities, limit):
    require(units(text) <= limit, "text is too long")
    require(len(entities) <= 100, "entities past the hundredth are ignored")
    encoded = text.encode("utf-16-le")
    for entity in entities:
        start, end = entity["offset"], entity["offset"] + entity["length"]
        require(0 <= start < end <= units(text), "an entity is outside the text")
        try:
            encoded[2 * start : 2 * end].decode("utf-16-le")
        except UnicodeDecodeError:
            raise ViolationError("an entity splits a character") from None


def check_keyboard(rows):
    require(sum(map(len, rows)) <= 100, "too many buttons")
    for row in rows:
        require(0 < len(row) <= 8, "a row holds 1 to 8 buttons")
        for button in row:
            require(button["text"].strip(), "a button has no label")
            if "url" in button:
                host = urlsplit(button["url"]).hostname or ""
                require("." in host and not host.startswith("127."), "wrong HTTP URL")
            else:
                require(0 < len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")


class FloodRules:
    """Each limit is so many calls in so many seconds."""

    EACH_CHAT = ((4, 1), (13, 10))
    EACH_GROUP = ((20, 60),)
    OVERALL = ((30, 1),)

    def __init__(self):
        self._calls = defaultdict(lambda: deque(maxlen=31))

    def count(self, chat_id, now):
        limits = self.EACH_CHAT + (self.EACH_GROUP if chat_id < 0 else ())
        for scope, rules in ((chat_id, limits), ("all chats", self.OVERALL)):
            times = self._calls[scope]
            times.append(now)
            for most, seconds in rules:
                flooded = len(times) > most and now - times[-most - 1] < seconds
                require(not flooded, f"over {most} calls in {seconds} s to {scope}")
