import subprocess
import sys

FREEZE = """
import asyncio, re
from bot.operations import watchdog

async def main():
    watchdog.FROZEN_SECONDS = 0.5
    task = asyncio.create_task(watchdog.watch())
    await asyncio.sleep(0.7)
    print("alive", flush=True)
    re.match("(a+)+b", "a" * 99)  # holds the interpreter's lock

asyncio.run(main())
"""


def test_only_a_frozen_process_is_ended():
    ended = subprocess.run([sys.executable, "-c", FREEZE], capture_output=True, timeout=30)
    assert (ended.returncode, ended.stdout.strip()) == (1, b"alive")
    assert b"in main" in ended.stderr
