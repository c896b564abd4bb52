"""A reply as Telegram messages. Styles travel as entities, so no text is ever read as markup."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from ipaddress import ip_address
from urllib.parse import urlsplit

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity
from telegram.constants import InlineKeyboardMarkupLimit, MessageLimit

from dialogue.core.pictures import Picture
from dialogue.core.replies import Attachment, Reply
from dialogue.core.values import storable

MARKS = {"strong": MessageEntity.BOLD, "weak": MessageEntity.UNDERLINE, None: None}
# Telegram takes no message without text, and buttons need a message.
NO_TEXT = "…"


@dataclass(frozen=True)
class Run:
    text: str
    style: str | None = None


@dataclass(frozen=True)
class Part:
    """What one call sends. With media, the text is its caption."""

    runs: tuple[Run, ...] = ()
    media: Picture | Attachment | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def entities(self) -> list[MessageEntity]:
        entities, offset = [], 0
        for run in self.runs:
            if run.style and run.text.strip():
                entities.append(MessageEntity(run.style, offset, _units(run.text)))
            offset += _units(run.text)
        return entities


def render(reply: Reply) -> list[Part]:
    """The fewest calls that show the whole reply. Its keyboard goes with the last."""
    media = [Part(media=item) for item in (reply.picture, reply.attachment) if item]
    texts = list(_split([Run(storable(run.text), run.style) for run in _runs(reply)]))
    if media and len(texts) == 1 and _units(texts[0].text) <= MessageLimit.CAPTION_LENGTH:
        return [*media[:-1], replace(media[-1], runs=texts[0].runs)]
    return [*media, *texts] or [Part((Run(NO_TEXT),))]


def keyboard(reply: Reply, message_id: int) -> InlineKeyboardMarkup | None:
    rows, position = [], 0
    for buttons in reply.buttons:
        row = []
        for button in buttons:
            label = storable(button.label).strip() or NO_TEXT
            if not button.url:
                row.append(InlineKeyboardButton(label, callback_data=f"{message_id}:{position}"))
            elif _is_public(button.url):
                row.append(InlineKeyboardButton(label, url=button.url))
            position += 1
        width = InlineKeyboardMarkupLimit.BUTTONS_PER_ROW
        rows += [row[start : start + width] for start in range(0, len(row), width)]
    return InlineKeyboardMarkup(rows) if rows else None


def shorten(text: str, limit: int) -> str:
    return text if _units(text) <= limit else text[: _fitting(text, limit - 1)] + "…"


def _runs(reply: Reply) -> Iterator[Run]:
    buttons = [button for row in reply.buttons for button in row]
    links = [f"{b.label}: {b.url}" for b in buttons if b.url and not _is_public(b.url)]
    blocks = [
        ("", [Run(reply.lead)]),
        ("\n\n", [Run(reply.title, MessageEntity.BOLD)]),
        ("\n", [Run(reply.quote, MessageEntity.BLOCKQUOTE)]),
        ("\n" if reply.title or reply.quote else "\n\n", [Run(reply.text)]),
        ("\n\n", [Run(phrase.text, MARKS[phrase.mark]) for phrase in reply.passage]),
        ("\n\n", list(_table(reply.table))),
        ("\n\n", [Run("\n".join(links))]),
    ]
    filled = [(gap, runs) for gap, runs in blocks if any(run.text for run in runs)]
    for index, (gap, runs) in enumerate(filled):
        yield from [Run(gap), *runs] if index else runs


def _table(rows: Sequence[tuple[str, str]]) -> Iterator[Run]:
    # Lines wrap on a narrow phone, where monospaced columns would break apart.
    for index, (name, value) in enumerate(rows):
        if index:
            yield Run("\n" if value else "\n\n")
        yield Run(f"{name}: {value}") if value else Run(name, MessageEntity.BOLD)


def _split(runs: Sequence[Run]) -> Iterator[Part]:
    while runs:
        text = "".join(run.text for run in runs)
        styled = [index for index, run in enumerate(runs) if run.style]
        too_many = styled[MessageLimit.MESSAGE_ENTITIES :]
        allowed = sum(len(run.text) for run in runs[: too_many[0]]) if too_many else len(text)
        cut = min(allowed, _fitting(text, MessageLimit.MAX_TEXT_LENGTH))
        if cut < len(text):
            gaps = (text.rfind(gap, cut // 2, cut) + 1 for gap in ("\n\n", "\n", " "))
            cut = next(filter(None, gaps), cut)
        head, runs = _cut(runs, cut)
        if text[:cut].strip():
            yield Part(tuple(head))


def _cut(runs: Sequence[Run], at: int) -> tuple[list[Run], list[Run]]:
    head, tail = [], []
    for run in runs:
        if run.text[:at]:
            head.append(Run(run.text[:at], run.style))
        if run.text[at:]:
            tail.append(Run(run.text[at:], run.style))
        at = max(0, at - len(run.text))
    return head, tail


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _fitting(text: str, units: int) -> int:
    """How many of the first characters fit in so many UTF-16 units."""
    return len(text[:units].encode("utf-16-le")[: 2 * units].decode("utf-16-le", "ignore"))


def _is_public(url: str) -> bool:
    """Telegram refuses a whole message for one button whose host it does not believe in."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host
