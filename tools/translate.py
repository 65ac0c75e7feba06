"""Bring the kit's own catalogues up to date with its messages: ``python -m tools.translate``."""

from pathlib import Path

from blufflab import library, translating
from engine import languages

if __name__ == "__main__":
    folder = Path(languages.__file__).parent
    for file in sorted(folder.glob("*.po")):
        print(translating.update(file.stem, folder, library.shipped(), keep_unused=False))
