import numpy as np

from parity.cohorts.digest import digest_array


def test_objects_are_hashed_by_value_and_shape():
    first, second = (np.array([f"gene {n}" for n in range(4)], dtype=object) for _ in range(2))
    assert first[0] is not second[0]
    assert digest_array(first) == digest_array(second)
    others = [first[::-1], first.reshape(2, 2), np.array([1], object), np.array(["1"], object)]
    assert len({digest_array(array) for array in [first, *others]}) == 5
