"""In seconds, like every time that Rebut stores."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
