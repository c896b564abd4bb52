"""Every feature, timed through the interface that people use."""
