import pytest

from whyso.errors import InputError


@pytest.mark.parametrize(
    "unwanted",
    [
        "<nav>Owls swim.</nav>",
        "<footer>Owls swim.</footer>",
        '<div role="navigation">Owls swim.</div>',
        '<ul><li><a href="/a">Owls swim.</a><li><a href="/b">Home</a></ul>',
        "<script>owls = 'swim.'</script>",
        "<!-- Owls swim. -->",
        "<p hidden>Owls swim.</p>",
        '<p style="DISPLAY:none">Owls swim.</p>',
        '<style>.a, p.old { color: red; display: none }</style><p class="x old">Owls swim.</p>',
        "<del>Owls swim.</del>",
        "<template><p>Owls swim.</p></template>",
    ],
)
def test_menus_and_hidden_text_are_left_out(texts, unwanted):
    assert texts("a.html", f"<title>Home</title><p>Owls hunt.</p>{unwanted}Bats fly.") == ["Owls hunt.", "Bats fly."]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>Buy now.</p><main>Owls hunt.</main>", ["Owls hunt."]),
        ("<style>@media print { .a { display: none } }</style><p class=a>Owls hunt.", ["Owls hunt."]),
        ("<p>Ow<b>ls</b>\n  hunt&nbsp;mice.<sup><a href=#n>[1]</a></sup>", ["Owls hunt mice."]),
        ("<p>It is 10<sup>3</sup> m<sup>2</sup> of H<sub>2</sub>O.", ["It is 10^3 m^2 of H2O."]),
        ("<p>Owls hunt<br>Bats fly", ["Owls hunt", "Bats fly"]),
        (
            "<p>We stock:<ul><li><a href=a>owls</a><li><a href=b>bats</a></ul>",
            ["We stock:", "We stock: owls.", "We stock: bats."],
        ),
        ("<dl><dt>Quillet<dd>a small marsupial</dl>", ["Quillet is a small marsupial."]),
        (
            "<h1>Vale</h1><table><tr><th>Fuel<td>petrol<tr><th>Weight<td>4 kg</table>",
            ["Vale: Fuel: petrol.", "Vale: Weight: 4 kg."],
        ),
        ("<table><tr><td><h1>Vale pump</h1><td><p>Runs on petrol.</table>", ["Vale pump runs on petrol."]),
        ("<font>" * 500 + "Owls hunt.", ["Owls hunt."]),
        (
            '<?xml version="1.0" encoding="utf-8"?><html><head><title/></head><body><a id="x"/>Zoë hunts.',
            ["Zoë hunts."],
        ),
        ("", []),
    ],
)
def test_content(texts, page, expected):
    assert texts("a.html", page) == expected


def test_merged_cells_count_in_each_of_their_places(texts):
    table = """<table><thead><tr><th rowspan=2>Name<th colspan=2>Weight<tr><th>empty<th>full</thead>
        <tr><td>Vale<td rowspan=2>4<td>9<tr><td>Osk<td>7</table>"""
    assert texts("a.html", table)[1] == "The weight empty of Osk is 4; its weight full is 7."


def test_list_numbers_are_clauses(read):
    page = "<ol start=3><li>Staff must:<ol type=a><li>sign in;<li>wear a badge.</ol></ol>"
    fact = read("a.html", page).facts[-1]
    assert (fact.clause, fact.text) == ("3(b)", "Staff must wear a badge.")


def test_a_page_in_a_windows_encoding(texts):
    assert texts("a.htm", "<meta charset=windows-1252><p>Zoë’s fee is £5.".encode("cp1252")) == ["Zoë’s fee is £5."]


def test_a_book_is_read_in_the_order_of_its_spine(read, epub):
    facts = read("a.epub", epub("<h1>Owls</h1><p>Owls hunt.</p>", "<h1>Bats</h1><p>Bats fly.</p>")).facts
    assert [(fact.heading, fact.text) for fact in facts] == [("Owls", "Owls hunt."), ("Bats", "Bats fly.")]


def test_a_locked_book_is_refused_but_a_locked_font_is_not(texts, epub):
    lock = '<encryption><CipherReference URI="book/{}"/></encryption>'.format
    assert texts("a.epub", epub("Owls hunt.", encryption=lock("font.otf"))) == ["Owls hunt."]
    with pytest.raises(InputError, match=r"a\.epub is encrypted"):
        texts("a.epub", epub("Owls hunt.", encryption=lock("c%200.xhtml")))


def test_a_real_page(read, shared_data):
    document = read("a.html", (shared_data / "files/documents/wikipedia.html").read_bytes())
    found = {fact.text: fact.heading for fact in document.facts}
    assert found["One day later, Jamie Zawinski from Netscape registered mozilla.org."] == "History"
    assert not any(menu in document.text for menu in ("Random article", "[edit]", "mw.loader"))
