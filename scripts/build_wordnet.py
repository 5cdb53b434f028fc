"""Build the kernel's lexicon from a WordNet 3.0 folder (Debian: wordnet-base).

    python scripts/build_wordnet.py /usr/share/wordnet

The table is sorted text, one entry a line, so that it is searched in place and never loaded:

    dog n<TAB>2084071:42 10114209 ...       a lemma's senses, commonest first, with their counts in tagged text
    @n2084071<TAB>2083346 1317541           a sense's hypernyms; for an adjective, the head of its cluster
    !hot a<TAB>1247240:cold                 the antonym of a lemma in one of its senses
    =geese n<TAB>goose                      the lemmas of an irregular form
    >v1168486<TAB>ti                        whether a verb sense is transitive, intransitive or both

Names are left out, since no assumed relation may join them. Abbreviations of common nouns, such as TV, stay.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

PARTS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
SENSE_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
TRANSITIVE_FRAMES = {5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31}
# WordNet defines "clothes" as "clothing in general", but files it beside "garment", so that a shirt is not clothes.
MISSING_HYPERNYMS = {"@n3051540": "2728440"}
TARGET = Path(__file__).parents[1] / "src" / "whyso" / "kernel" / "wordnet"


def rows(path: Path) -> Iterator[list[str]]:
    return (line.split(" | ")[0].split() for line in path.read_text().splitlines() if not line.startswith(" "))


def read_synsets(path: Path) -> dict[int, tuple[list[str], list[list[str]], list[int]]]:
    """Each synset's words, pointers and verb frames."""
    synsets = {}
    for row in rows(path):
        words_end = 4 + 2 * int(row[3], 16)
        pointers_end = words_end + 1 + 4 * int(row[words_end])
        words = [re.sub(r"\(\w+\)$", "", word) for word in row[4:words_end:2]]
        pointers = [row[at : at + 4] for at in range(words_end + 1, pointers_end, 4)]
        if row[2] != "s":
            pointers = [pointer for pointer in pointers if pointer[0] != "&"]
        if any(pointer[0] == "@i" for pointer in pointers):
            words = [word.title() for word in words]
        synsets[int(row[0])] = (words, pointers, [int(frame) for frame in row[pointers_end + 2 :: 3]])
    return synsets


def entries(folder: Path) -> Iterator[tuple[str, str]]:
    counts = {
        (key.split("%")[0], SENSE_KEY_PARTS[key.split("%")[1][0]], int(rank)): count
        for key, rank, count in rows(folder / "cntlist.rev")
    }
    for name, part in PARTS.items():
        synsets = read_synsets(folder / f"data.{name}")
        for row in rows(folder / f"index.{name}"):
            senses = [
                f"{offset}:{counts.get((row[0], part, rank), '')}".rstrip(":")
                for rank, offset in enumerate(map(int, row[-int(row[2]) :]), 1)
                if row[0] in synsets[offset][0] or (part == "n" and row[0].upper() in synsets[offset][0])
            ]
            yield from ((f"{row[0]} {part}", sense) for sense in senses)
        for offset, (words, pointers, frames) in synsets.items():
            for symbol, target, _, ends in pointers:
                if symbol in ("@", "&"):
                    yield f"@{part}{offset}", str(int(target))
                elif symbol == "!":
                    opposite = synsets[int(target)][0][int(ends[2:], 16) - 1]
                    yield f"!{words[int(ends[:2], 16) - 1]} {part}", f"{offset}:{opposite}"
            if frames:
                yield f">v{offset}", "".join(sorted({"t" if frame in TRANSITIVE_FRAMES else "i" for frame in frames}))
        for form, *lemmas in rows(folder / f"{name}.exc"):
            yield from ((f"={form} {part}", lemma) for lemma in lemmas)


def main(folder: Path) -> None:
    table = defaultdict(list)
    for key, value in entries(folder):
        table[key].append(value)
    for key, value in MISSING_HYPERNYMS.items():
        table[key].append(value)
    TARGET.mkdir(exist_ok=True)
    lines = sorted(f"{key}\t{' '.join(values)}\n".encode() for key, values in table.items())
    (TARGET / "table.txt").write_bytes(b"".join(lines))
    header = (line for line in (folder / "data.noun").read_text().splitlines() if line.startswith(" "))
    (TARGET / "LICENSE").write_text("".join(re.sub(r"^ +\d+ ", "", line).rstrip() + "\n" for line in header))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
