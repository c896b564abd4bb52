"""The teaching services."""
