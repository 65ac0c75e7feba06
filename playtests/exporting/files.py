"""An export, in the form that a file's name asks for. Only playtests ever go out."""

from pathlib import Path

from playtests.exporting import archive, tidy
from playtests.exporting.nameless import name_finder
from playtests.exporting.spreadsheet import to_csv
from playtests.frames.reading import read_frames
from sessions.session import playtests_in, sources_named
from sessions.store.log import Log

ARCHIVES = (".jsonl", ".ndjson", ".json")


def exported(
    log: Log,
    suffix: str,
    source: str | None = None,
    names: bool = True,
    session: str | None = None,
    with_design: bool = False,
) -> bytes:
    frames = read_frames(log, source).where(session=session)
    if suffix in ARCHIVES:
        if not names:
            raise ValueError("An archive is always whole. For no names, export CSV or xlsx.")
        chosen = set(frames.sessions["session"])
        sessions = [each for each in playtests_in(log, sources_named(source)) if each.id in chosen]
        return archive.write_archive(log, sessions, with_design=with_design)
    tables = tidy.tables(frames, None if names else name_finder(log))
    if suffix == ".csv":
        return to_csv(*tables["deals"])
    if suffix not in (".xlsx", ".zip"):
        raise ValueError(
            f"There is no {suffix} export. Name a folder, or a .xlsx, .zip, .csv or .jsonl file."
        )
    return tidy.workbook(tables) if suffix == ".xlsx" else tidy.csv_zip(tables)


def export_to(
    log: Log, path: Path, source: str | None = None, names: bool = True, with_design: bool = False
) -> list[Path]:
    if path.is_dir() or not path.suffix:
        is_name = None if names else name_finder(log)
        contents = tidy.csv_files(tidy.tables(read_frames(log, source), is_name))
        files = {path / name: content for name, content in contents.items()}
        _refuse_to_replace_sheets(files)
    else:
        files = {path: exported(log, path.suffix.lower(), source, names, with_design=with_design)}
    for file, content in files.items():
        write_whole(file, content)
    return list(files)


def _refuse_to_replace_sheets(files: dict[Path, bytes]) -> None:
    """Someone's own deals.csv may be in the folder. An earlier export may be replaced."""
    for file, content in files.items():
        if file.exists() and file.read_bytes()[:12] != content[:12]:
            raise ValueError(
                f"{file} is not an earlier export, so it was left alone. Name a new folder."
            )


def write_whole(path: Path, content: bytes) -> None:
    """A full disk must not leave half a file in place of a good one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
