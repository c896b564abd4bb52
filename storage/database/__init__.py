"""The database: its tables, their migrations, and a module of queries per subject."""
