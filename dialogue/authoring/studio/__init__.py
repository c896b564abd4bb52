"""An instructor's work on one course.

A studio is a conversation of its own inside the private chat. Its turns have that course for their
subject, whichever class the chat is in, so the students' argument loop runs in it unchanged.
"""
