"""Accuracy against speed."""

from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

STYLES = {"whyso": {"color": "#0b6bcb", "marker": "o"}, "peer": {"color": "#b45309", "marker": "s"}}


def plot(points, count, path):
    """`points` maps a setting's name to its questions a second and its accuracy, on `count` questions."""
    figure = Figure((8, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, (rate, accuracy) in points.items():
        error = 100 * (accuracy / 100 * (1 - accuracy / 100) / count) ** 0.5
        axes.errorbar(rate, accuracy, error, elinewidth=0.6, **STYLES[name.partition(",")[0]])
        label = name.replace(" on ONNX Runtime", ",\nONNX").replace(" in ", " ")
        axes.annotate(label, (rate, accuracy), (6, 0), textcoords="offset points", va="center", fontsize=8)
    axes.set(xscale="log", xlabel="Questions a second", ylabel=f"Accuracy on {count} questions, % ± standard error")
    axes.set_xticks([0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 200])
    rates = [rate for rate, _ in points.values()]
    axes.set_xlim(min(rates) / 1.3, max(rates) * 2)
    axes.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=120)
