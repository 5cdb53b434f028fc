"""A calibration in words and as a plot."""

from pathlib import Path

from whyso.errors import InputError
from whyso.reasoning.calibration import RISK, Calibration

PLOT_SUFFIXES = (".png", ".svg", ".pdf")


def summary(calibration: Calibration) -> str:
    rows = [f"{point.threshold:>9.2f}  {point.settled:>7}  {point.wrong:>5}" for point in calibration.curve]
    if chosen := calibration.chosen:
        outcome = (
            f"Threshold {chosen.threshold} settles {chosen.settled} of {calibration.cases} cases. With {1 - RISK:.0%} "
            f"certainty, at most {calibration.max_error:.1%} of its verdicts are wrong on cases drawn like these."
        )
    else:
        outcome = (
            f"No threshold can be shown to keep the error within {calibration.max_error:.1%}, so none was set. That "
            f"takes {calibration.fewest_cases} verdicts with none wrong, or more with a few. Add more cases."
        )
    return "\n".join(["Threshold  Settled  Wrong", *rows, "", outcome])


def check_plot_path(path: Path) -> None:
    if path.suffix.lower() not in PLOT_SUFFIXES or not path.parent.is_dir():
        raise InputError(f"--plot {path}: name a {' or '.join(PLOT_SUFFIXES)} file in a folder that exists.")


def draw(calibration: Calibration, path: Path) -> None:
    from matplotlib.figure import Figure

    places = {
        point: (100 * point.settled / calibration.cases, 100 * (1 - point.wrong / point.settled))
        for point in calibration.curve
        if point.settled
    }
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([x for x, _ in places.values()], [y for _, y in places.values()], "o-", label="Thresholds")
    for place, threshold in {place: point.threshold for point, place in places.items()}.items():
        axes.annotate(str(threshold), place, xytext=(4, 4), textcoords="offset points", fontsize=8)
    axes.axhline(100 * (1 - calibration.max_error), linestyle="--", color="grey", label="Target")
    if calibration.chosen:
        axes.plot(*places[calibration.chosen], "*", markersize=16, label="Chosen")
    axes.set(xlabel="Coverage: cases settled (%)", ylabel="Precision: verdicts right (%)", xlim=(0, 105))
    axes.legend()
    figure.savefig(path, dpi=150)
