"""The public face of whyso."""

from whyso.reasoning.result import Result


def _repr_html_(result: Result) -> str:
    from whyso.reports.html import notebook_cell

    return notebook_cell(result)


# How a result shows itself in a notebook. It is set here because the layer that defines results cannot see reports.
Result._repr_html_ = _repr_html_  # type: ignore[attr-defined]
