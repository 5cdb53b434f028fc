"""whyso download"""

from pathlib import Path


def download(*, method: str | None = None, model: Path | None = None) -> None:
    """Fetch the models now, for a machine that will be offline.

    Parameters
    ----------
    method
        Fetch only what this method needs. The default method needs 800 MB, neunli 950 MB, and all of them 2.2 GB.
    model
        Also fetch the encoder that this trained model builds on.
    """
    from whyso.models.parser import fetch_parser
    from whyso.models.weights import Weights
    from whyso.reasoning.methods import METHODS, method_named

    methods = [method_named(method)] if method else list(METHODS.values())
    folders = [chosen.weights for chosen in methods] + ([model] if model else [])
    encoders = [Weights.load(folder).encoder().pretrained for folder in folders]
    networks = [network for chosen in methods for network in (*chosen.judges, *chosen.networks)]
    for pretrained in {needed.repository: needed for needed in (*encoders, *networks)}.values():
        print(f"{pretrained.repository}: {pretrained.fetch()}")
    print(f"Parser: {fetch_parser()}")
