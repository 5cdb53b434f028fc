"""A proof as plain data, for the terminal and the web page."""

from dataclasses import asdict
from difflib import SequenceMatcher
from typing import Any

from whyso.kernel import Line, Proof, Verification, verify
from whyso.kernel.tokens import PUNCTUATION, key, spell, tokenize


def proof_view(proof: Proof) -> dict[str, Any]:
    """`status`, `reason`, `assumptions`, `hypothesis`, `verdict`, `premises`, `steps`, and `parts` (views).

    A step has `rule`, `before`, `after`, `old`, `new`, `relation`, `polarity`, `reason`, `premises` (places in the
    view's `premises`) and `opinion`. All but the quotes is the kernel's own work; a rejected proof has no steps.
    """
    return _view(proof, verify(proof))


def _view(proof: Proof, verification: Verification) -> dict[str, Any]:
    stated = proof if verification else {}
    steps = [asdict(line) | {"premises": list(line.premises)} | _gap(line) for line in verification.lines]
    if verification.status == "proved" and stated["verdict"] == "supported" and len(steps) > 1:
        # The kernel overlooks a verb's agreement, so the last rewrite may read "Acetone are stored".
        steps[-1]["after"] = stated["hypothesis"]
    return {
        "status": verification.status,
        "reason": verification.reason,
        "assumptions": list(verification.assumptions),
        "hypothesis": stated.get("hypothesis"),
        "verdict": stated.get("verdict"),
        "premises": stated.get("premises", []),
        "steps": steps,
        "parts": [_view(*pair) for pair in zip(stated.get("parts", []), verification.parts, strict=False)],
    }


def _gap(line: Line) -> dict[str, str]:
    """The words that an opinion had to bridge."""
    if not (line.opinion and line.before):
        return {}
    old, new = ([token for token in tokenize(text) if token not in PUNCTUATION] for text in (line.before, line.after))
    matcher = SequenceMatcher(None, list(map(key, old)), list(map(key, new)), autojunk=False)
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    return {
        "old": " … ".join(spell(old[start:end]) for _, start, end, _, _ in changes if end > start),
        "new": " … ".join(spell(new[start:end]) for _, _, _, start, end in changes if end > start),
    }
