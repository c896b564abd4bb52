"""Signing in on another device, and linking Telegram to the web chat."""
