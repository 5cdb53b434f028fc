"""Algorithm 1: beam search over rewritings of a hypothesis."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from whyso.reasoning.neunli.goals import Edit

Edits = tuple[Edit, ...]


@dataclass(frozen=True, slots=True)
class Path:
    """An intermediate hypothesis, and the premise that scores best with it."""

    edits: Edits
    premise: int
    score: float


def search(
    root: Path,
    expand: Callable[[Edits], Iterable[Edit]],
    score: Callable[[Sequence[Edits]], Sequence[Path]],
    width: int,
    depth: int,
) -> Path:
    """The best path of at most `depth` edits. `root` has none: unlike in the paper, it competes too.

    `expand` gives the edits that could follow, and `score` the paths for those candidates that have a premise.
    """
    best, beam = root, [root]
    for _ in range(depth):
        # The same edits in another order give the same sentence.
        candidates: dict[frozenset[tuple[int, str]], Edits] = {}
        for path in beam:
            used = {edit.site.slot for edit in path.edits}
            for edits in ((*path.edits, edit) for edit in expand(path.edits) if edit.site.slot not in used):
                candidates.setdefault(frozenset((edit.site.slot, edit.new) for edit in edits), edits)
        beam = sorted(score(list(candidates.values())), key=lambda path: -path.score)[:width]
        if not beam:
            break
        best = max(best, beam[0], key=lambda path: path.score)
    return best
