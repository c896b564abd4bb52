"""A summary of each student's mastery, and the log that their class's model is fitted to."""
