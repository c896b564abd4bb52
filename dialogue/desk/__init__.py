"""The instructor desk: forward when unsure, learn from the answer."""
