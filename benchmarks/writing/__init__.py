"""Writing quality, leaving one issue out: the paper's models, length alone, and Rebut."""
