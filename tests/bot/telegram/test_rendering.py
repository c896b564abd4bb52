from hypothesis import given
from hypothesis import strategies as st

from bot.telegram.rendering import keyboard, render, shorten
from dialogue.core.replies import Button, Phrase, Reply
from tests.bot.telegram.replies import bars
from tests.telegram.checks import check_text, units

stretches = st.builds(
    lambda piece, times: piece * times,
    st.sampled_from(["😀", "a", "word ", "line\n", "<b>&", " ", "é😀"]),
    st.sampled_from([0, 1, 500, 1023, 2047, 4097]),
)


@given(stretches, stretches, stretches, st.booleans())
def test_every_part_is_within_limits_and_nothing_is_lost(title, quote, text, pictured):
    reply = Reply(title=title, quote=quote, text=text + ".", picture=bars() if pictured else None)
    parts = render(reply)
    for part in parts:
        check_text(part.text, [e.to_dict() for e in part.entities], 1024 if part.media else 4096)
        assert part.media or part.text.strip()
    assert "".join("".join(p.text for p in parts).split()) == "".join(reply.as_text().split())


def test_a_caption_holds_1024_units_and_no_more():
    assert len(render(Reply(picture=bars(), text="😀" * 512))) == 1
    assert len(render(Reply(picture=bars(), text="😀" * 512 + "!"))) == 2


def test_long_text_breaks_between_paragraphs():
    paragraphs = ["a " * 1500, "b " * 1500]
    parts = render(Reply(text="\n\n".join(paragraphs)))
    assert [part.text.strip() for part in parts] == [p.strip() for p in paragraphs]


def test_marks_past_the_hundredth_go_to_another_message():
    passage = (Phrase(text="good", mark="strong"), Phrase(text=" ")) * 150
    assert [len(part.entities) for part in render(Reply(passage=passage))] == [100, 50]


def test_a_table_is_lines_that_can_wrap():
    (part,) = render(Reply(table=(("Debt", ""), ("Short", "1"), ("Profit", ""), ("Net", "2"))))
    assert part.text == "Debt\nShort: 1\n\nProfit\nNet: 2"


def test_a_link_that_telegram_would_refuse_is_shown_as_text():
    urls = ["http://localhost:8080/a", "http://127.0.0.1/b", "https://rebut.example.edu/c"]
    row = (*(Button(label="Open", url=url) for url in urls), Button(label="Go", action="go"))
    reply = Reply(text="Sign in", buttons=(row,))
    link, go = keyboard(reply, 7).inline_keyboard[0]
    assert (link.url, go.callback_data) == (urls[2], "7:3")
    assert render(reply)[0].text == f"Sign in\n\nOpen: {urls[0]}\nOpen: {urls[1]}"


def test_a_toast_is_shortened_between_characters():
    assert units(shorten("😀" * 150, 200)) == 199
