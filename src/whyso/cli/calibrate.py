"""whyso calibrate"""

from dataclasses import asdict
from pathlib import Path

from whyso.cli.options import AsJson, KeysFrom, Sources, print_json


def calibrate(
    file: Path,
    /,
    *,
    max_error: float = 0.05,
    plot: Path = Path("calibration.png"),
    keys_from: KeysFrom = None,
    sources: Sources = Sources(),
    as_json: AsJson = False,
) -> None:
    """Set the confidence threshold from your own labelled cases.

    Parameters
    ----------
    file
        Questions with their keys, or claims with their labels.
    max_error
        The share of verdicts that may be wrong.
    plot
        Where to draw precision against coverage: a .png, .svg or .pdf file.
    """
    from whyso.questions import read_cases
    from whyso.questions.question import good_rows
    from whyso.reports.calibration import check_plot_path, draw, summary

    rows = good_rows(read_cases(file, keys_from=keys_from))
    check_plot_path(plot)
    calibration = sources.open().calibrate(rows, max_error, save=not sources.docs)
    draw(calibration, plot)
    if as_json:
        print_json(asdict(calibration))
        return
    print(summary(calibration))
    if chosen := calibration.chosen:
        print(f"Pass --threshold {chosen.threshold} to use it." if sources.docs else "The library now uses it.")
    print(f"Precision against coverage: {plot}")
