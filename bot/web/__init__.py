"""The web pages: the chat, and what any other page needs to be safe and look the same."""
