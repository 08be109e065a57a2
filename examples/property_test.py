"""A property test of your own function, in every bucket. It needs `pip install 'bucketc[testing]'`.

Run it with pytest, or as a script, which also shows a failure.
"""

import numpy as np

import bucketc as bc


def test_centre():
    centre = bc.jit(lambda x: x - bc.mean(x, axis=1, keepdims=True))
    centre(np.ones((2, 3), "float32"))  # The first call settles the dtype and the rank, and compiles for all sizes.
    bc.testing.assert_matches(centre, lambda x: x - np.mean(x, axis=1, keepdims=True))


def show_a_failure():
    """The function forgets all but the first 100 columns."""
    fn = bc.compile(bc.trace(lambda x: bc.sum(x[:, :100], axis=1), bc.Spec(("M", "N"), "float32")))
    try:
        bc.testing.assert_matches(fn, lambda x: np.sum(x, axis=1), values={"x": (1, 2)})
    except AssertionError as error:
        print(error)


if __name__ == "__main__":
    test_centre()
    show_a_failure()
