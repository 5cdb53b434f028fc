"""The rules, by the name that a step gives."""

from collections.abc import Callable, Sequence
from typing import Any

from whyso.kernel.premises import Premise
from whyso.kernel.sentence import Rewrite, Sentence

Step = dict[str, Any]
RULES: dict[str, Callable[[Sentence, Step, Sequence[Premise]], Rewrite]] = {}
