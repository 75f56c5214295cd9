import json
import math
from itertools import pairwise

import pytest
from formulas import mmc_percentile
from kit import card, command, exponential, queue, warned
from scipy.stats import norm

import zcsim
from zcsim.output.terminal import render
from zcsim.output.views import document_of
from zcsim.results.order import cards_in, ifls_in
from zcsim.statistics.chances import least_chance
from zcsim.studies.order.hardware import Hardware
from zcsim.studies.order.search import cheapest
from zcsim.studies.order.trials import misses_allowed

IFLS = "lpars.p.ifls"
P99 = "workloads.w.latency.p99"
BRIEF = {"run": {"warmup": "50ms", "duration": "200ms", "replications": 2}}


def mmc(rate, goal, overrides=None):
    """One IFL today, with vCPUs for as many as are bought."""
    changes = {"guests.g.vcpus": 64, "goals": [goal]} | (overrides or {})
    return queue(1, {"rate": f"{rate}/s"}, exponential("1ms"), changes)


def steady(overrides=None):
    """3.3 IFLs of work, which meets its goal on any that it does not overload."""
    arrivals = {"rate": "330/s", "pattern": "constant"}
    changes = {"guests.g.vcpus": 64, "goals": ["lpars.p.utilization < 90%"], "prices": {"ifl": 100}} | BRIEF
    return queue(1, arrivals, "10ms", changes | (overrides or {}))


def counts(result, kind):
    return [getattr(year, kind).settings[IFLS] for year in result.years]


def said(result):
    return " ".join(render(document_of(result)).split())


@pytest.fixture(scope="module")
def growing():
    return zcsim.order(steady({"uncertain": {"load": "40%"}}), years=1, growth="50%")


@pytest.mark.parametrize(("rate", "limit"), [(3500, 0.0055), (1700, 0.0065)])
def test_the_order_for_mmc_is_that_of_erlangs_formula(rate, limit):
    exact = next(c for c in range(math.ceil(rate / 1000), 20) if mmc_percentile(c, rate, 0.001, 0.99) < limit)
    (today,) = zcsim.order(mmc(rate, f"{P99} < {limit}s"), max_utilization="100%").years
    assert today.likely.settings == {IFLS: exact}
    assert today.safe == today.likely
    assert (today.safe.cost, today.safe.chance, today.fills_first) == (None, 1, "lpars.p.utilization")


def test_the_safe_order_covers_the_lognormal_load_with_the_confidence(growing):
    def exact_chance(ifls, load):
        return norm.cdf(math.log(0.9 * ifls / (3.3 * load)) / math.log(1.4) * norm.ppf(0.95))

    assert [year.load for year in growing.years] == [1, 1.5]
    assert counts(growing, "likely") == [4, 6]
    for year in growing.years:
        ifls = year.safe.settings[IFLS]
        assert exact_chance(ifls, year.load) >= 0.9
        assert exact_chance(ifls - 1, year.load) < 0.96
        assert least_chance(round(year.safe.chance * growing.draws), growing.draws) >= 0.9
        assert year.likely.chance == pytest.approx(exact_chance(year.likely.settings[IFLS], year.load), abs=0.05)


def test_prices_are_totals_and_what_each_year_adds(growing):
    first, second = counts(growing, "safe")
    assert [year.safe.cost for year in growing.years] == [100 * first, 100 * second]
    assert [year.safe.added_cost for year in growing.years] == [100 * (first - 1), 100 * (second - first)]
    assert f"Order {first - 1} IFLs now, for {100 * (first - 1)}. By year 1 it comes to {second - 1} IFLs" in said(
        growing
    )


def test_measuring_the_only_uncertain_input_would_close_the_whole_gap(growing):
    last, found = growing.years[-1], growing.measure_first
    assert (found.path, found.year, found.settings) == ("load", 1, last.likely.settings)
    assert found.saving == last.safe.cost - last.likely.cost > 0


def test_a_gap_that_has_closed_by_the_last_year_is_given_with_its_year():
    result = zcsim.order(steady({"uncertain": {"load": "20%"}}), years=1, growth="5%")
    assert (counts(result, "likely"), counts(result, "safe")) == ([4, 5], [5, 5])
    assert "order for today falls by 100. The whole gap between the two orders for today is 100." in said(result)


def test_the_sheet_says_which_lpars_todays_ifls_are_in(growing):
    result = zcsim.order(steady({"lpars.others": {"ifls": 2}, "guests.g.lpar": "p"}))
    assert "has 3 IFLs (processor cores: 1 in 'p' and 2 in 'others')." in said(result)
    assert "has 1 IFL (processor cores)," in said(growing)


def test_an_order_is_saved_opened_and_reported(growing, tmp_path):
    for ending in ("json", "csv", "html", "xlsx"):
        growing.save(tmp_path / f"order.{ending}")
    assert zcsim.load_result(tmp_path / "order.json") == growing
    year = json.loads(growing.to_json())["years"][0]
    assert list(year) == ["year", "load", "likely", "safe", "fills_first"]
    assert list(year["safe"]) == ["settings", "cost", "added_cost", "chance"]
    first_page = (tmp_path / "order.html").read_text(encoding="utf-8").partition('id="appendix"')[0]
    assert "What to buy, and when" in first_page
    assert "IFLs needed" in first_page


def test_greater_confidence_or_growth_never_orders_less(growing):
    scenario = steady({"uncertain": {"load": "40%"}})
    assert counts(zcsim.order(scenario, confidence="55%"), "safe")[0] < counts(growing, "safe")[0]
    assert counts(growing, "safe")[0] < counts(growing, "safe")[1]
    assert counts(zcsim.order(scenario, years=1, growth="0%"), "safe") == [counts(growing, "safe")[0]] * 2


def test_a_higher_confidence_keeps_every_test_of_a_lower_one():
    allowed = [misses_allowed(permille / 1000) for permille in range(500, 996, 3)]
    for lower, higher in pairwise(allowed):
        assert all(0 <= higher[count] <= misses for count, misses in lower.items())


def test_a_range_of_growth_widens_only_the_later_years():
    result = zcsim.order(steady(), years=1, growth="0%..100%")
    assert counts(result, "likely") == [4, 6]
    assert counts(result, "safe")[0] == 4
    assert counts(result, "safe")[1] > 6
    assert "Firm up first: the yearly growth" in said(result)


def test_pinning_every_input_makes_safe_equal_likely(performed):
    scenario = steady({"machine.overheads": {}, "uncertain": {"machine.overheads.*": "none", "load": "none"}})
    result = zcsim.order(scenario, years=2, growth="30%")
    assert counts(result, "safe") == counts(result, "likely") == [4, 6, 7]
    assert (result.inputs, result.measure_first) == ([], None)
    assert len(performed) <= 6
    performed.clear()
    assert zcsim.order(scenario, years=2, growth="30%") == result
    assert not performed


def cards(overrides=None):
    """2.2 cards of work."""
    changes = {"workloads.w.arrivals": {"rate": "1100/s"}, "guests.g.queue_depth": 64, "adapters.cex.engines": 1}
    changes |= {"adapters.cex.queue_depth": 8, "goals": ["workloads.w.latency.mean < 50ms"]}
    return card(changes | (overrides or {}))


@pytest.mark.parametrize(("survive", "most", "count"), [(0, "85%", 3), (1, "85%", 4), (2, "50%", 7)])
def test_cards_are_sized_with_some_down_and_all_are_paid_for(survive, most, count):
    scenario = cards({"prices": {"ifl": 100, "adapter": 10}})
    (today,) = zcsim.order(scenario, survive=survive, max_utilization=most).years
    assert (today.safe.settings, today.safe.cost) == ({IFLS: 1, "adapters.cex.count": count}, 100 + 10 * count)


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        (lambda: steady({"guests.g.vcpus": 3}), "not for sale: the vCPUs of guests 'g'. Raise guests.g.vcpus"),
        (lambda: cards({"guests.g.queue_depth": 2}), "not for sale: the AP queue slots of guests 'g'"),
        (lambda: steady({"goals": ["workloads.w.latency.mean < 5ms"]}), "Shorten the work itself"),
        (lambda: steady({"goals": ["cost.total < 300"]}), "breaks the goal 'cost.total < 300'"),
        (lambda: steady({"machine.ifls": 1, "lpars.p.weight": 1, "lpars.p.cap": 2}), "Raise lpars.p.cap"),
        (
            lambda: cards(
                {
                    "guests.g.polling": {"interval": "20ms", "on_submit": "never"},
                    "goals": ["workloads.w.latency.mean < 5ms"],
                }
            ),
            "Shorten guests.NAME.polling.interval",
        ),
    ],
)
def test_nothing_is_bought_for_what_hardware_cannot_cure(scenario, words):
    result = zcsim.order(scenario())
    assert (result.years[0].likely, result.years[0].safe) == (None, None)
    assert words in said(result)


def test_a_workload_with_no_goal_that_gets_much_slower_is_named():
    batch = {"guests": "b", "arrivals": {"rate": "400/s"}, "steps": [{"cpu": exponential("1ms")}]}
    changes = {"workloads.w.guests": "g", "guests.b": {"vcpus": 1}, "workloads.batch": batch, IFLS: 12, "run": {}}
    result = zcsim.order(steady(changes), years=1, growth="100%")
    assert {(each.workload, each.year) for each in result.slower} == {("batch", 1)}
    assert "work that has no goal gets slower: 'batch'" in said(result)


def test_a_group_with_no_cards_is_left_so_with_a_warning():
    result = zcsim.order(cards({"adapters.cex.count": 0, "workloads.w.arrivals.rate": "50/s"}))
    assert result.years[0].safe.settings == {IFLS: 1, "adapters.cex.count": 0}
    assert warned(result, "none are ordered")


def test_logical_cores_grow_in_proportion_and_no_lpar_ever_loses_one():
    lpars = {"p": {"ifls": 4, "weight": 1}, "q": {"ifls": 1, "weight": 1}, "a": {"ifls": 2}, "b": {"ifls": 2}}
    hardware = Hardware(steady({"machine.ifls": 8, "lpars": lpars, "guests.g.lpar": "p"}), 0)
    rows = [list(hardware.settings((cores,)).values()) for cores in range(8, 25)]
    assert (rows[0], rows[8], rows[16]) == ([8, 4, 1, 2, 2], [16, 8, 2, 4, 4], [24, 12, 3, 6, 6])
    assert all(list(column) == sorted(column) for column in zip(*rows, strict=True))
    assert all(p <= physical - a - b for physical, p, _, a, b in rows)


@pytest.mark.parametrize("prices", [None, {"ifl": 10, "adapter": 1}, {"ifl": 1, "adapter": 3}])
def test_the_search_finds_the_cheapest_mix_where_ifls_and_cards_make_up_for_each_other(prices):
    class Waits:
        def may_pass(self, counts):
            return counts[0] > 2 and counts[1] > 3

        def passes(self, counts):
            return self.may_pass(counts) and 1 / (counts[0] - 2) + 1 / (counts[1] - 3) < 0.7

    hardware = Hardware(cards({"prices": prices}), 0)
    best = min(filter(Waits().passes, ((i, c) for i in range(1, 30) for c in range(1, 30))), key=hardware.rank)
    found = cheapest(hardware, hardware.least, Waits())
    assert (found.counts, found.is_cheapest) == (best, True)
    assert (ifls_in(hardware.settings(best)), cards_in(hardware.settings(best))) == best


def test_progress_is_one_activity_that_never_goes_back(cache):
    shown = []
    zcsim.order(steady(), years=2, growth="30%", progress=lambda activity, done: shown.append((activity, done)))
    activities, shares = zip(*(each for each in shown if each[1] is not None), strict=True)
    assert (set(activities), shares[-1]) == ({"Finding the order"}, 1)
    assert list(shares) == sorted(shares)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"growth": 30}, "Write it like 30%"),
        ({"growth": "40%..20%"}, "greater end first"),
        ({"confidence": "100%"}, "outside the limits of 50% to 99.5%"),
        ({"max_utilization": 85}, "Write it like 85%"),
        ({"years": -1}, "0 to 20"),
        ({"survive": -1}, "0 or more"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(zcsim.InputError, match=words):
        zcsim.order(steady(), **options)


def test_the_exit_status_is_3_if_a_year_has_no_safe_order(tmp_path):
    (tmp_path / "s.yaml").write_text(json.dumps(steady({"guests.g.vcpus": 5}).resolved()))
    done = command("order", tmp_path / "s.yaml", "--years", 1, "--growth", "100%", "--engine", "simpy")
    assert done.returncode == 3
    assert "No order meets the goals in year 1." in done.stdout
