"""What outlasts one audit: its JSON, to compare with, and the findings that were dismissed."""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from whyso.errors import InputError
from whyso.files.limits import read_bytes
from whyso.files.text import decode
from whyso.reasoning.audit.findings import FORMAT, SUPPORTED, UNCOVERED, VERDICTS, AuditItem
from whyso.store.knowledge import wording

DISMISSED_FORMAT = 1
_HEADER = f"# Findings dismissed with `whyso audit --dismiss` (format {DISMISSED_FORMAT}). Delete a line to undo it.\n"


@dataclass(frozen=True, slots=True)
class Earlier:
    """One question in an earlier audit."""

    verdict: str
    cited: tuple[str, ...]


def read_earlier(path: Path) -> dict[str, Earlier]:
    """By each question's fingerprint."""
    text = decode(read_bytes(path, str(path)), str(path))
    try:
        audit = json.loads(text)
        if audit["format"] > FORMAT:
            raise InputError(f"{path} was written by a newer whyso. Upgrade whyso, or audit again without --since.")
        return {
            item["fingerprint"]: Earlier(
                VERDICTS[VERDICTS.index(item["verdict"])], tuple(str(q["evidence"]["text"]) for q in item["quotes"])
            )
            for item in audit["items"]
        }
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is not an audit. Give a file that `whyso audit --report FILE.json` wrote.") from None


def compared(item: AuditItem, earlier: dict[str, Earlier], sentences: Collection[str]) -> AuditItem:
    """`sentences` are the wordings that the documents now hold."""
    before = earlier.get(item.fingerprint)
    if before is None:
        return item
    has_changed = before.verdict not in (item.verdict, UNCOVERED)
    lost = tuple(text for text in before.cited if has_changed and wording(text) not in sentences)
    return replace(item, was=before.verdict, lost=lost)


def read_dismissed(path: Path) -> set[str]:
    if not path.exists():
        return set()
    text = decode(read_bytes(path, str(path)), str(path))
    stated = re.match(r"#.*\(format (\d{1,9})\)", text)
    if stated and int(stated[1]) > DISMISSED_FORMAT:
        raise InputError(f"{path} was written by a newer whyso. Upgrade whyso, or delete the file.")
    return {code.lower() for code in re.findall(r"^[ \t]*([0-9a-fA-F]{8})\b", text, re.M)}


def record_dismissals(names: Sequence[str], items: Sequence[AuditItem], path: Path) -> None:
    """Each name is a finding's code or its question's id."""
    chosen = []
    for name in (name.strip() for name in names):
        found = [item for item in items if item.code == name.lower()] or [i for i in items if str(i.id) == name]
        if len({item.code for item in found}) != 1 or found[0].verdict == SUPPORTED:
            raise InputError(
                f"--dismiss {name} does not name one finding of this audit. Give the code that the report shows; "
                "it changes when the question or its evidence does."
            )
        chosen.append(found[0])
    known = read_dismissed(path)
    lines = {item.code: f"{item.code}  {item.verdict}: {wording(item.question)[:80]}\n" for item in chosen}
    kept = decode(read_bytes(path, str(path)), str(path)).rstrip() + "\n" if path.exists() else _HEADER
    path.write_text(kept + "".join(line for code, line in lines.items() if code not in known), "utf-8", newline="")
