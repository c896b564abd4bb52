"""A person's ways of signing in, their web chat, and making two people one."""
