"""Making a course from a table of text, and changing it afterwards."""
