"""A course as a folder, and the courses that come with Rebut."""

from pathlib import Path

from reasoning.course import Course
from reasoning.errors import InputError
from storage.courses.files import DICTIONARY, TABLE, read_files, write_files
from storage.sheets.limits import check_bytes

BUNDLED = ("credit", "penguins", "tumours")
BUNDLED_FOLDER = Path(__file__).parent / "bundled"


def load_course(name_or_folder: str | Path) -> Course:
    """A bundled name always means the bundled course; a folder of that name is ./credit."""
    folder = BUNDLED_FOLDER / name_or_folder if name_or_folder in BUNDLED else Path(name_or_folder)
    if not folder.is_dir():
        raise InputError(
            f"“{name_or_folder}” is neither a folder nor a bundled course ({', '.join(BUNDLED)})."
        )
    for path in (folder / DICTIONARY, folder / TABLE):
        if not path.is_file():
            raise InputError(f"{folder} is not a course: it has no {path.name}.")
        check_bytes(path.stat().st_size)
    return read_files((folder / DICTIONARY).read_bytes(), (folder / TABLE).read_bytes())


def check_free(folder: Path) -> None:
    """Refuses a place where saving a course could overwrite someone's work."""
    if folder.is_file():
        raise InputError(f"{folder} is a file. Choose a new folder.")
    if taken := [name for name in (DICTIONARY, TABLE) if (folder / name).exists()]:
        raise InputError(f"{folder} already holds a {taken[0]}. Choose a new folder.")


def save_course(course: Course, folder: str | Path) -> None:
    """Writes both files or neither, and never over an existing one."""
    folder = Path(folder)
    check_free(folder)
    files = write_files(course)
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    try:
        for name, data in files.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(data)
    except BaseException:
        for path in written:
            path.unlink()
        raise
