"""The manual's examples run, and its links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest

from whyso.cli.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md"])
def test_the_python_example_runs(page, home):
    shutil.copytree(ROOT / "examples", "examples")
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.S)
    exec(example, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_is_in_the_manual():
    manual = (ROOT / "docs/usage.md").read_text()
    assert [name for name in app if not name.startswith("-") and f"whyso {name}" not in manual] == []
