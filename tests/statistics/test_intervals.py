import pytest
from scipy import stats

from zcsim.statistics.intervals import t_quantile


@pytest.mark.parametrize("risk", [0.025, 0.025 / 8])
def test_students_t_is_scipys(risk):
    for replications in [*range(2, 30), 400, 10_000]:
        assert t_quantile(replications, risk) == pytest.approx(stats.t.isf(risk, replications - 1), rel=1e-10)
