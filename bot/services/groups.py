"""The groups services."""
