from benchmarks import kills


def test_a_kill_at_any_point_loses_and_doubles_nothing(tmp_path, server):
    assert kills.run(tmp_path, server.url, kills=10, seed=1) == {work: [] for work in kills.WORK}
