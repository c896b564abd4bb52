from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_of_the_packages():
    shipped = {Path(f.distribution_path) for f in WheelBuilder(str(ROOT)).recurse_included_files()}
    present = {
        path.relative_to(ROOT)
        for package in ("bot", "dialogue", "reasoning", "storage")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert {".csv", ".html", ".js", ".json", ".toml"} <= {path.suffix for path in present}
    assert present - shipped == set()
