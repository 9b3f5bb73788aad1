from companion.case.stages import retrieve


def test_a_larger_store_still_searches_for_its_telling_terms():
    counts = {"pottery": 3000, "class": 9000, "time": 400_000, "unsaid": 0}
    assert retrieve._affordable(counts, 20_000) == ["pottery"]
    assert retrieve._affordable(counts, 1_000_000) == ["pottery", "class"]
