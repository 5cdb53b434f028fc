"""whyso check"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from whyso.cli.options import Limits, Ray, Sources
from whyso.cli.output import Output
from whyso.errors import InputError


def check(
    claim: str | None = None,
    /,
    *,
    file: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    ray: Ray = None,
    sources: Sources = Sources(),
    limits: Limits = Limits(),
    output: Output = Output(),
) -> int:
    """Check a claim or a paragraph against the documents.

    Parameters
    ----------
    claim
        A sentence, or a paragraph whose sentences are each checked.
    file
        A file of claims, or - for JSON Lines on standard input.
    """
    from whyso.questions import read_claims

    if ray is not None and not file:
        raise InputError("--ray divides the rows of a file over a cluster. Give --file, or leave --ray out.")
    if file and claim is None:
        rows = read_claims(file)
        return output.report(sources.open(ray).run(rows, resume=True, **limits.scope()))
    if file or claim is None:
        raise InputError('Give either a claim, as in whyso check "CLAIM", or --file.')
    return output.report([sources.open().check(claim, **limits.scope())])
