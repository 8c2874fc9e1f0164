"""Deals that were opened or tapped in. They are kept, so that their reviews have addresses."""

import hashlib
import re
from pathlib import Path
from typing import NamedTuple

from analyzer.common.files.writing import atomic_writer, writing_to
from analyzer.web.refusals import not_found
from analyzer.web.visits import Visit

FOLDER = "deals"
ID_LENGTH, LONGEST_NAME = 12, 50


class Upload(NamedTuple):
    id: str  # a hash of the content
    name: str
    path: Path


def keep_upload(visit: Visit, data: bytes, name: str) -> str:
    """Store the file as it came, and return its id. Its name keeps only letters, digits and dots."""
    upload_id, folder = hashlib.sha256(data).hexdigest()[:ID_LENGTH], visit.folder / FOLDER
    plain = re.sub(r"[^\w.]+", "-", name)[-LONGEST_NAME:].strip(".-") or "deals.txt"
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    same = next((each.path for each in _uploads(visit) if each.id == upload_id), None)
    with atomic_writer(same or folder / f"{upload_id}-{plain}", binary=True) as file:
        file.write(data)
    return upload_id


def recent_uploads(visit: Visit) -> list[Upload]:
    return sorted(_uploads(visit), key=lambda each: -each.path.stat().st_mtime_ns)


def find_upload(visit: Visit, upload_id: str) -> Upload:
    for upload in _uploads(visit):
        if upload.id == upload_id:
            return upload
    raise not_found()


def _uploads(visit: Visit) -> list[Upload]:
    paths = (visit.folder / FOLDER).glob(f"{'[0-9a-f]' * ID_LENGTH}-*")
    return [Upload(path.name[:ID_LENGTH], path.name[ID_LENGTH + 1 :], path) for path in paths]
