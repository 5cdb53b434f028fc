"""Accuracy against speed."""

from itertools import cycle

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter

COLOURS = {"whyso": "#0b6bcb", "peer": "#b45309"}
MARKERS = "os^DvP"


def plot(points, count, path):
    """`points` maps a setting's name to its questions a second and its accuracy, on `count` questions."""
    figure = Figure((8, 5.2), layout="constrained")
    axes = figure.subplots()
    markers = {side: cycle(MARKERS) for side in COLOURS}
    for name, (rate, accuracy) in points.items():
        error = 100 * (accuracy / 100 * (1 - accuracy / 100) / count) ** 0.5
        side = name.partition(",")[0]
        axes.errorbar(rate, accuracy, error, fmt=next(markers[side]), color=COLOURS[side], elinewidth=0.6, label=name)
    figure.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    axes.set(xscale="log", xlabel="Questions a second", ylabel=f"Accuracy on {count} questions, % ± standard error")
    axes.set_xticks([0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200])
    rates = [rate for rate, _ in points.values()]
    axes.set_xlim(min(rates) / 1.3, max(rates) * 1.3)
    axes.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120)
