import logging

from bot.logs import PrivateFormatter
from tests.telegram.standin import TOKEN


async def test_a_fault_is_logged_without_the_students_words(school, extra_effects, caplog):
    words = "my grandmother is ill"

    def fail(_):
        raise ValueError(words) from KeyError(words)

    extra_effects[words] = fail
    await (await school.visitor()).says(words)
    (record,) = caplog.records
    caplog.clear()
    line = PrivateFormatter().format(record)
    assert "in fail" in line
    assert "ValueError" in line
    assert "grandmother" not in line


def test_no_token_is_logged_whatever_its_shape():
    message = f"/bot{TOKEN}/getMe, /bot{TOKEN.replace(':', '%3A')}, odd-token"
    line = PrivateFormatter("odd-token").format(logging.makeLogRecord({"msg": message}))
    assert line.endswith("/bot[token]/getMe, /bot[token], [token]")
