"""A writing model is a JSON document with a format number."""

import json
from functools import cache
from pathlib import Path

from pydantic import ValidationError

from reasoning.errors import InputError
from reasoning.writing.model import FORMAT, WritingModel

BUNDLED = Path(__file__).with_name("model.json")


@cache
def bundled_model() -> WritingModel:
    return load_model(BUNDLED)


def load_model(path: Path) -> WritingModel:
    return parse_model(path.read_bytes(), path.name)


def parse_model(data: bytes | str, name: str) -> WritingModel:
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not a writing model: it is not JSON.") from error
    version = document.get("format") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{name} is not a writing model. `rebut writing train` makes one.")
    if version > FORMAT:
        raise InputError(
            f"{name} has format {version}, and this Rebut reads up to {FORMAT}. Upgrade Rebut."
        )
    try:
        return WritingModel.model_validate(document)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the model"
        raise InputError(f"{name} is damaged at {place}: {first['msg']}.") from error


def save_model(model: WritingModel, path: Path) -> None:
    path.write_text(model.model_dump_json(indent=1) + "\n", encoding="utf-8")
