import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyso.errors import InputError
from whyso.files.text import decode

WORDS = "Owls hunt It’s £5 café Zoë “so” – 5°C naïve ½ €9 é µg × … • !!! ©".split()


@given(st.lists(st.sampled_from(WORDS), max_size=12), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_short_english_in_the_usual_encodings(words, encoding):
    text = " ".join(words) + "\r\n"
    assert decode(text.encode(encoding), "a.txt") == text


def test_valid_utf8_is_never_taken_for_a_code_page():
    text = "id,name\n1,中文名字測試\n"
    assert decode(text.encode(), "a.csv") == text


def test_a_picture_is_not_text():
    with pytest.raises(InputError, match=r"a\.txt is not text"):
        decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "a.txt")
