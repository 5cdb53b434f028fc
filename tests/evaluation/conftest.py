from dataclasses import replace

import pytest

from whyso.evaluation.datasets import worldtree


@pytest.fixture(scope="session")
def small_worldtree(shared_data):
    """Thirty dev questions, with their gold facts as the only facts."""
    dev = worldtree(shared_data / "worldtree", "dev")
    questions = dev.questions[::16][:30]
    gold = {uid for question in questions for uid in dev.explanations[question.id]}
    return replace(dev, questions=questions, facts=tuple(fact for fact in dev.facts if fact.uid in gold))
