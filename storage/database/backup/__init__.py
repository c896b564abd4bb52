"""A whole database as JSON lines, which mean the same to SQLite and PostgreSQL.

After a `Heading` comes each table: a `Section`, then an array for each row. `END` closes the
backup. The tables are those that the database itself reports, so no feature has to register.
"""
