"""Students' threads with their instructors, and the answers that come of them."""
