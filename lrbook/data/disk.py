"""Write a user's file without the risk of leaving half of it."""

import os
from pathlib import Path


def write(path: Path, content: bytes) -> None:
    """Write the whole of a file or, if the disk fills or the power fails, none of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            part.chmod(path.stat().st_mode)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
