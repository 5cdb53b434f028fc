"""Over a million real sentences, from Debian's dictionaries and manuals as they are installed."""

import gzip
import re
import shutil
import sys
from pathlib import Path

PACKAGES = (
    "dict-gcide dict-foldoc wordnet-base linux-doc-6.1 python3.11-doc perl-doc postgresql-doc-15 python-django-doc"
)
PARAGRAPHS_PER_FILE = 400
NOT_ENGLISH_PROSE = re.compile(r"/translations/|/_modules/|/genindex|/perl(cn|jp|ko|tw)\.pod")
MANUALS = {
    "linux": ("/usr/share/doc/linux-doc-6.1/html/_sources", "*.txt"),
    "python": ("/usr/share/doc/python3.11/html/_sources", "*.txt"),
    "perl": ("/usr/share/perl/5.36.0/pod", "*.pod"),
    "postgresql": ("/usr/share/doc/postgresql-doc-15/html", "*.html"),
    "django": ("/usr/share/doc/python-django-doc/html", "*.html"),
}


def installed(path):
    if not Path(path).exists():
        sys.exit(f"{path} is missing. On Debian 12: apt-get install {PACKAGES}")
    return Path(path)


def dictionary(name):
    """Each sense after its headword, without pronunciations, etymologies and source marks."""
    text = gzip.decompress(installed(f"/usr/share/dictd/{name}.dict.dz").read_bytes()).decode(errors="replace")
    headword = ""
    for paragraph in re.split(r"\n\s*\n(?= |\S)", text.replace("\n\n ", "\n\n\0 ")):
        paragraph = re.sub(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\]|<\w[\w, ]*>|[{}\0]", "", paragraph)
        if paragraph[:1].strip():
            first, _, paragraph = paragraph.partition("\n")
            headword = first.split("\\")[0].strip()
        words = re.sub(r"\\[^\\]*\\|^\s*\d+\.", "", paragraph).split()
        if len(words) > 1:
            yield f"{headword}: {' '.join(words)}" if headword else " ".join(words)
            headword = ""


def wordnet():
    for part in ("noun", "verb", "adj", "adv"):
        for line in installed(f"/usr/share/wordnet/data.{part}").read_text().splitlines():
            if line[:1].isdigit():
                gloss = line.partition("|")[2].strip()
                yield f"{line.split()[4].replace('_', ' ')}: {gloss.partition('; ' + chr(34))[0]}."
                yield from (f"{example[:1].upper()}{example[1:]}." for example in re.findall(r'"([^"]+)"', gloss))


def build(folder):
    sources = {"gcide": dictionary("gcide"), "foldoc": dictionary("foldoc"), "wordnet": wordnet()}
    for name, source in sources.items():
        (folder / name).mkdir(parents=True)
        paragraphs = list(source)
        for start in range(0, len(paragraphs), PARAGRAPHS_PER_FILE):
            text = "\n\n".join(paragraphs[start : start + PARAGRAPHS_PER_FILE])
            (folder / name / f"{start:06}.txt").write_text(text + "\n", encoding="utf-8")
    for name, (root, pattern) in MANUALS.items():
        (folder / name).mkdir()
        for file in installed(root).rglob(pattern):
            if not NOT_ENGLISH_PROSE.search(str(file)):
                flat = "-".join(file.relative_to(root).parts).removesuffix(".txt")
                shutil.copy(file, folder / name / (flat if flat.endswith(".html") else f"{flat}.txt"))
