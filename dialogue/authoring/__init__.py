"""Making and editing a course in chat."""
