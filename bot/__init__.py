"""Talks: Telegram, the web pages, the terminal and the command line."""
