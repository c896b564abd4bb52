"""The `rebut` command. Heavy imports stay inside each command, so `--help` is instant."""
