import pytest

from whyso.errors import InputError
from whyso.models.neunli.vectors import word_vectors
from whyso.reasoning.neunli.premises import PremiseIndex

FACTS = ["Granite is hard.", "Salmon migrate upstream.", "Salmon migrate upstream", "A puppy is playful."]


@pytest.fixture
def glove(tmp_path, monkeypatch):
    def use(data):
        monkeypatch.setenv("WHYSO_CACHE", str(tmp_path))
        monkeypatch.setenv("WHYSO_GLOVE", str(tmp_path / "glove.txt"))
        (tmp_path / "glove.txt").write_bytes(data)
        return word_vectors()

    return use


def test_the_encoder_s_vectors_find_a_sentence_with_no_word_in_common():
    index = PremiseIndex(FACTS, word_vectors())
    assert index.nearest(["Dogs play.", "Fish travel."], 1) == [[3], [1]]
    assert sorted(index.nearest(["Salmon migrate."], 4)[0]) == [0, 1, 3]


@pytest.mark.parametrize("header", [b"", b"5 2\r\n", b"\xef\xbb\xbf"])
def test_a_glove_file_decides_what_is_near(glove, header):
    vectors = glove(header + b"dogs 1 0\r\nGranite 0.9 0.1 \r\n. . . 3 3\r\ngranite 0 1\r\n\r\npuppy -1 0\r\n")
    assert vectors(["dogs", "unlisted"]).tolist() == [[1, 0], [0, 0]]
    assert PremiseIndex(FACTS, vectors).nearest(["Dogs play."], 1) == [[0]]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a 1 2\nb 1\n", "line 2"),
        (b"a 1 2\nb 1 x\n", "line 2"),
        (b"PK\x03\x04\xff", "line 1"),
        (b"", "no word vectors"),
    ],
)
def test_a_file_that_is_not_glove_is_refused(glove, data, message):
    with pytest.raises(InputError, match=message):
        glove(data)


def test_a_missing_file_is_named(monkeypatch):
    monkeypatch.setenv("WHYSO_GLOVE", "absent.txt")
    with pytest.raises(InputError, match=r"absent\.txt"):
        word_vectors()
