"""What every conversation is made of: events in, replies and other effects out."""
