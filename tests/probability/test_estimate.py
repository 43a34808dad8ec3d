import pytest

from cardodds.probability import Estimate


@pytest.mark.parametrize(
    ("successes", "trials"), [(0, 20), (1, 29), (15, 148), (81, 263), (29, 29), (3, 10**12)]
)
def test_wilsons_bounds_are_where_the_score_test_just_rejects(successes, trials):
    estimate = Estimate.of_proportion(successes, trials)
    assert estimate.low < estimate.high
    for bound in (estimate.low, estimate.high):
        variance = bound * (1 - bound) / trials
        assert (bound - successes / trials) ** 2 == pytest.approx(
            1.959964**2 * variance, rel=1e-6, abs=variance * 1e-6 + 1e-15 / trials
        )


def test_no_successes_is_not_certainty():
    estimate = Estimate.of_proportion(0, 20)
    assert (estimate.low, round(estimate.high, 4)) == (0, 0.1611)


def test_a_means_interval():
    estimate = Estimate.of_mean(total=1 + 2 + 6, squares=1 + 4 + 36, trials=3)
    assert (estimate.value, estimate.margin) == pytest.approx((3, 4.3027 * (7 / 3) ** 0.5))


@pytest.mark.parametrize(
    ("trials", "published"),
    [(2, 12.706), (7, 2.447), (8, 2.365), (11, 2.228), (31, 2.042), (121, 1.980), (10**9, 1.960)],
)
def test_few_trials_widen_it_as_students_table_does(trials, published):
    standard = Estimate.of_mean(total=0, squares=trials * (trials - 1), trials=trials)
    assert standard.margin == pytest.approx(published, rel=0.001)
