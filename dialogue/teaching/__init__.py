"""Setting up and running a class."""
