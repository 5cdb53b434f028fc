from whyso import Library

TEXT = "The cable is 2 km long. The generator runs on diesel. Ada Okoro designed the gauge."


def test_an_answer_comes_from_the_documents(home):
    result = Library().ask("Who designed the gauge?", evidence=TEXT)
    assert (result.verdict, result.answer) == ("answered", "Ada Okoro")
    assert result.evidence[0].quote == "Ada Okoro designed the gauge."


def test_a_yes_or_no_question(home):
    assert Library().ask("Does the generator run on diesel?", evidence=TEXT).answer == "yes"


def test_a_phrase_of_the_right_kind_is_not_yet_an_answer(home):
    assert Library().ask("How tall is the mast?", evidence=TEXT).verdict == "unsettled"
