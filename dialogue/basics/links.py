"""Addresses that Rebut writes out, so that they can be copied as well as opened."""

from dialogue.core.context import Context
from dialogue.core.replies import Button


def tappable(context: Context, *urls: str | None) -> list[Button]:
    """Buttons that mark these addresses, each a line of the reply's text, as Rebut's own.

    The web chat links no other address, since a user may have typed it. Telegram needs no marks.
    """
    in_a_browser = context.origin is not None and context.origin.medium == "web"
    return [Button(label=url, url=url) for url in urls if url and in_a_browser]
