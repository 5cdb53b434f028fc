import pytest

from whyso.errors import InputError

FRENCH = "Le réservoir contient soixante litres et la pompe fonctionne avec de l'essence."


@pytest.mark.parametrize(
    "text",
    [
        FRENCH,
        "Der Tank fasst sechzig Liter und die Pumpe läuft mit Benzin.",
        "El depósito contiene sesenta litros de agua.",
        "Il serbatoio contiene sessanta litri di acqua.",
        "De pomp loopt op benzine en het vat is leeg.",
        "Pumppu toimii bensiinillä ja säiliö on tyhjä.",
        "Zbiornik mieści sześćdziesiąt litrów wody pitnej.",
        "Pompa ini menggunakan bensin dan tangki sudah kosong.",
        "Бак вмещает шестьдесят литров.",
        "水箱可容纳六十升水。",
    ],
)
def test_a_document_in_another_language_is_refused(read, text):
    with pytest.raises(InputError, match=r"a\.md is not in English"):
        read("a.md", f"# Vale 2\n{text}")


@pytest.mark.parametrize(
    "text",
    [
        "Owls eat mice.",
        "Cells die in a week.",
        "The café serves crème brûlée à la carte.",
        "José Martínez works in São Paulo as a chef.",
        "Ludwig van Beethoven, Charles de Gaulle, Leonardo da Vinci",
        "Use `der.die(das)` via os.path, e.g. la_de = 3.",
        "α-helix: θ = 2π",
        "Homo sapiens, Canis lupus, Felis catus",
        "```\nle chat est dans la maison avec les enfants\n```",
    ],
)
def test_short_or_technical_english_is_read(read, text):
    document = read("a.md", text)
    assert document.facts
    assert not document.warnings


def test_a_foreign_passage_is_left_out_and_reported(read):
    document = read("a.md", f"The tank holds sixty litres.\n\n{FRENCH}")
    assert [fact.text for fact in document.facts] == ["The tank holds sixty litres."]
    (warning,) = document.warnings
    assert "a.md" in warning
    assert "line 3" in warning
