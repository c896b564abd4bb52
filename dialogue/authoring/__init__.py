"""Making a course in the chat: from a file to a draft, and from there to the course's studio."""
