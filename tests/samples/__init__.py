"""What each release stored, kept so that every later one is tested on it. All of it is fictional.

`python -m tests.samples` adds those that the current formats lack. Never remove a released one.
"""

from pathlib import Path

KEPT = Path(__file__).parent / "kept"
# The smallest bundled course, since every database holds its demo.
DEMO_COURSE = "penguins"
