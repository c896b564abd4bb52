"""What each release stored, kept so that every later one is tested on it. All of it is fictional.

`python -m tests.samples` rewrites the samples of the current formats. Never rewrite a released one.
"""

from pathlib import Path

KEPT = Path(__file__).parent / "kept"
# The smallest bundled course, since every database holds its demo.
DEMO_COURSE = "penguins"
