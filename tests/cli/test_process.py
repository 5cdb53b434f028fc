"""The command as a process of its own."""

import subprocess
import sys

COMMAND = "import sys; from whyso.cli.main import main; sys.exit(main())"
HEAVY = {
    "torch",
    "numba",
    "spacy",
    "spacy.cli",
    "onnx",
    "onnxruntime",
    "tokenizers",
    "highspy",
    "matplotlib",
    "fastapi",
}


def run(*arguments):
    """The process, and which of the heavy modules it imported."""
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-c", COMMAND, *arguments], capture_output=True, text=True
    )
    return done, HEAVY & {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_help_loads_nothing_heavy():
    done, imported = run("--help")
    assert (done.returncode, imported) == (0, set()) and "verify" in done.stdout


def test_a_check_loads_only_what_it_needs_and_keeps_its_output_and_status(handbook, whyso):
    arguments = ["check", "Quillets juggle on Mars.", "--docs", str(handbook), "--strict", "--json"]
    expected = whyso(*arguments)
    done, imported = run(*arguments)
    assert (done.returncode, done.stdout) == (1, expected.out)
    assert imported <= {"spacy", "onnxruntime", "tokenizers"}
