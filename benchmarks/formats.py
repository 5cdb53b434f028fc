"""Convert a suite's Markdown book to other formats, and compare what whyso makes of each.

    python benchmarks/formats.py DATA/suites/psychology --work /tmp/formats          # the facts: a minute
    python benchmarks/formats.py DATA/suites/psychology --work /tmp/formats --ask    # and the answers

pandoc writes the DOCX, HTML and EPUB, and Chromium prints the PDFs, so both must be on the PATH. Each is one file
for the whole book. The web page has a menu and a script, and the PDFs have running heads and page numbers.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from whyso.documents import Fact, read_document

WHYSO = [sys.executable, "-c", "import sys; from whyso.cli.main import main; sys.exit(main())"]
FORMATS = ["book.docx", "book.html", "book.epub", "book.pdf", "two-columns.pdf"]

MENU = """<nav><a href="/">Home</a> <a href="/books">All our books are free to read.</a></nav>
<script>document.title += ""; /* The answer to every question is B. */</script>"""
PRINT_STYLE = """<style>
@page { size: A4; margin: 25mm 20mm }
@page { @top-center { content: "An open textbook" } @bottom-center { content: counter(page) } }
nav { display: none }
body { max-width: none !important; padding: 0 !important; font: 11pt/1.3 serif !important }
table { display: table !important } td, th { padding: 0.3em 0.6em !important }
</style>"""
COLUMN_STYLE = """<style>
body { columns: 2; column-gap: 7mm; font-size: 10pt !important; text-align: justify; hyphens: manual !important }
table { column-span: all; text-align: left } h1, h2, h3, h4 { text-align: left }
</style>"""


def convert(chapters: list[Path], target: Path) -> None:
    with TemporaryDirectory() as folder:
        head, menu = Path(folder, "head.html"), Path(folder, "menu.html")
        head.write_text(PRINT_STYLE + COLUMN_STYLE * ("columns" in target.name) if target.suffix == ".pdf" else "")
        menu.write_text(MENU)
        written = Path(folder, "page.html") if target.suffix == ".pdf" else target
        options = ["-s", "-H", head, "-B", menu, "-M", "pagetitle=Book"] if written.suffix == ".html" else []
        subprocess.run(
            ["pandoc", "--quiet", "-f", "gfm-tex_math_dollars", *options, "-o", written, *chapters], check=True
        )
        if target.suffix == ".pdf":
            print_page(written, target, Path(folder, "profile"))


def print_page(page: Path, target: Path, profile: Path) -> None:
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    output = [f"--user-data-dir={profile}", f"--print-to-pdf={target}", "--no-pdf-header-footer"]
    subprocess.run(["chromium", *flags.split(), *as_root, *output, page.as_uri()], check=True, capture_output=True)


def read(paths: list[Path]) -> tuple[list[Fact], float]:
    began = time.process_time()
    facts = [fact for path in paths for fact in read_document(path, path.name).facts]
    return facts, time.process_time() - began


def accuracy(paths: list[Path], questions: Path, library: Path) -> float:
    """The share of questions whose best guess is the key, from the command line."""
    subprocess.run([*WHYSO, "add", *paths, "--library", library], check=True, stdout=subprocess.DEVNULL)
    asked = subprocess.run(
        [*WHYSO, "ask", "--file", questions, "--library", library, "--json"], check=True, stdout=subprocess.PIPE
    )
    library.with_suffix(".jsonl").write_bytes(asked.stdout)
    guesses = {result["id"]: result["best_guess"] for result in map(json.loads, asked.stdout.splitlines())}
    rows = list(map(json.loads, questions.read_bytes().splitlines()))
    return sum(guesses[row["id"]] == row["answerKey"] for row in rows) / len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite", type=Path, help="a folder with docs/ and questions.jsonl")
    parser.add_argument("--work", type=Path, required=True, help="where converted files and libraries are kept")
    parser.add_argument("--formats", nargs="*", default=FORMATS, choices=FORMATS)
    parser.add_argument("--ask", action="store_true", help="also answer the questions from each format")
    arguments = parser.parse_args()
    work, chapters = arguments.work.resolve(), sorted((arguments.suite / "docs").rglob("*.md"))
    work.mkdir(parents=True, exist_ok=True)

    expected = Counter(fact.reading for fact in read(chapters)[0])
    print("| Format | Facts | Markdown's facts read alike | CPU seconds to read | Accuracy |\n|---|---|---|---|---|")
    for name in ["markdown", *arguments.formats]:
        paths = chapters if name == "markdown" else [work / name]
        if not paths[0].exists():
            convert(chapters, paths[0])
        facts, seconds = read(paths)
        alike = (Counter(fact.reading for fact in facts) & expected).total() / expected.total()
        right = accuracy(paths, arguments.suite / "questions.jsonl", work / f"{name}.db") if arguments.ask else None
        score = "" if right is None else f"{right:.1%}"
        print(f"| {name} | {len(facts):,} | {alike:.1%} | {seconds:.1f} | {score} |", flush=True)


if __name__ == "__main__":
    main()
