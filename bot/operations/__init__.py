"""What keeps a server healthy: metrics, housekeeping and the doctor."""
