"""Who teaches a class, who is on its roster, and what it has been set."""
