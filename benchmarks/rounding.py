"""How close the 8-bit models stay to float32: `python benchmarks/rounding.py SUITE [JUDGE...]`.

SUITE's claims carry their own evidence. The default is the judges of the default method.
"""

import sys
from pathlib import Path

import numpy as np

from whyso.evaluation.datasets import suite
from whyso.models.hub import JUDGES
from whyso.models.network import Network
from whyso.models.weights import Weights
from whyso.reasoning.methods import METHODS


def both_ways(model, inputs):
    """The outputs in 8 bits, and those in float32."""
    for precision in (None, "float32"):
        network = Network(model.pretrained, model.adapter, "cpu", precision)
        yield [network.run([encoding.ids])[0] for encoding in network.tokenizer.encode_batch_fast(inputs)]


def main(folder, judges):
    weights, pairs = Weights.load(), [(claim.evidence[0], claim.text) for claim in suite(folder).claims]
    states = both_ways(weights.encoder(), [premise for premise, _ in pairs])
    rounded, exact = (np.array([tokens.sum(0) for tokens in texts]) for texts in states)
    cosines = (rounded * exact).sum(1) / np.linalg.norm(rounded, axis=1) / np.linalg.norm(exact, axis=1)
    print(f"encoder: mean cosine {cosines.mean():.4f}, least {cosines.min():.4f}")
    for pretrained in judges:
        rounded, exact = map(np.array, both_ways(weights.judge(pretrained), pairs))
        same, moved = np.mean(rounded.argmax(1) == exact.argmax(1)), abs(rounded - exact).mean()
        print(f"{pretrained.name}: the same label on {same:.1%} of {len(pairs)} pairs; a logit moves by {moved:.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [JUDGES[name] for name in sys.argv[2:]] or METHODS["default"].judges)
