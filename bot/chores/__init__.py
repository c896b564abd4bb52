"""Work that runs in other processes. It imports no service, so those processes start light."""
