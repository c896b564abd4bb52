"""A command loads no slow library that it does not use."""

import asyncio
import os
import subprocess
import sys

LISTING = """
import sys
from bot.cli.main import app
for command in sys.argv[1:]:
    app([*command.split(), "Finance 101"], standalone_mode=False)
print(*sys.modules)
"""


async def test_tables_and_recounts_need_no_parser(school, credit, settings):
    await school.classroom(credit)
    commands = "gradebook", "export", "recount", "class students"
    listing = await asyncio.to_thread(
        subprocess.run,
        [sys.executable, "-c", LISTING, *commands],
        env=os.environ | {"REBUT_DATABASE_URL": settings.database_url},
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = set(listing.stdout.splitlines()[-1].split())
    assert "reasoning.subject" in loaded
    assert not loaded & {"spacy", "pandas", "sklearn", "scipy"}
