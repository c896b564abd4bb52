"""Looking through everything that is stored, whatever tables there are."""

from storage.database.migrations import every_table


async def every_row(hub):
    async with hub.database.read() as session:
        connection = await session.connection()
        return {
            name: [dict(row) for row in (await connection.execute(table.select())).mappings()]
            for name, table in every_table().tables.items()
            if name != "course_version"
        }


async def rows_with(hub, words):
    return [
        (name, row)
        for name, rows in (await every_row(hub)).items()
        for row in rows
        if any(word.lower() in repr(row).lower() for word in words)
    ]


def bytes_with(hub, words):
    """The words that are in the SQLite file, or in its log."""
    file = hub.database.file
    data = b"".join(path.read_bytes() for path in file.parent.glob(f"{file.name}*")).lower()
    return [word for word in words if word.lower().encode() in data]


def owned_by(rows, person):
    owned = {name: [r for r in each if r.get("person_id") == person] for name, each in rows.items()}
    return {name: each for name, each in owned.items() if each}
