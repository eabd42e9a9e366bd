"""Chapter 8's explorer, from an upload to the code that repeats it."""

import itertools
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from using import do, html, move

import lrbook as lr
from lrbook import explore
from lrbook.data.table import Table
from lrbook.figures.marks import Label
from lrbook.figures.panel import WIDTH
from lrbook.maths.heldout import HeldOut

TABLE = (
    "<b>kind</b>,$x_1$ 'a\",id\n<i>ill,9,1\n<i>ill,7,2\nwell,8,3\nwell,2,4\n<i>ill,6,5\nwell,1,6\n"
)
WARD = """male,state,level 1,sick,7.50 0,sick, 1,sick,3.10 0,fine,4.00 1,fine,<1 0,fine,NA
    1,unsure,9 0,fine,1.20"""


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return explore.your_data(prior=0.5, miss_cost=2)


def upload(bench, rows, name="a.csv"):
    """Rows on one line are separated by spaces."""
    do(bench, "upload", name, (rows if rows.endswith("\n") else "\n".join(rows.split())).encode())


def page(bench):
    return BeautifulSoup(html(bench), "html.parser")


def menus(bench):
    return {str(menu.parent.contents[0]): menu for menu in page(bench).select("label > select")}


def pick(bench, *choices):
    """Menus and options in turn, each by its text on the page."""
    for title, text in zip(choices[::2], choices[1::2], strict=True):
        (option,) = (o for o in menus(bench)[title].select("option") if o.text.startswith(text))
        do(bench, "choose", option["value"])


def said(bench):
    return " ".join(each.text for each in page(bench).select(".lr-said"))


def in_sight(bench):
    """The controls that need no click to be seen."""
    fields = page(bench).select("select, input[name]")
    return [field["name"] for field in fields if not field.find_parent("details")]


def reproduced(bench):
    """Run the code on the page, and check that it draws the very figure that is saved."""
    *setup, figure = page(bench).select_one(".lr-code").text.splitlines()
    names = {}
    exec("\n".join([*setup, f"{figure}.save('again.png')"]), names)
    assert Path("again.png").read_bytes() == do(bench, "save").data
    return names


def test_a_clean_file_needs_four_menus_and_leads_to_a_threshold_and_its_code(bench):
    upload(bench, TABLE, "../my table.csv")
    assert "choose the label column and the score column" in said(bench)
    pick(bench, "Label column", "<b>", "Positive label", "<i>ill", "Score column", "$x")
    assert in_sight(bench) == ["label", "positive", "score", "direction"]
    assert "at least 6: DR 100% and FAR 33.3%" in said(bench)
    assert "TP 3" in html(bench) and "FP 1" in html(bench)
    assert not page(bench).select("b, i")
    assert Path("uploads/my table.csv").read_text() == TABLE
    move(bench.explorer, prior=0.01)
    assert reproduced(bench)["threshold"] == 9


def test_the_example_is_reproduced_too(bench):
    assert f"at least {reproduced(bench)['threshold']}:" in said(bench)


def test_a_real_table_is_mended_on_the_page_and_named_in_every_part(bench):
    upload(bench, WARD, "ward.csv")
    assert not page(bench).select("[name=label] [selected]")
    pick(bench, "Label column", "state", "Score column", "level")
    assert "2 rows have no score" in said(bench) and "positive and negative labels" in said(bench)
    pick(bench, "“sick” is", "positive", "“fine” is", "negative")
    assert "drop" in in_sight(bench) and not bench.explorer and not Path("uploads").exists()
    do(bench, "drop", drop="on")
    for part in bench.parts()[3], bench.explorer.sentence, page(bench).select_one("pre").text:
        assert all(x in part for x in ["ward.csv", "state", "sick", "level", "3 rows left out"])
    assert "1 with the label 'unsure' (row 8), 2 with no score (rows 3, 7)" in said(bench)
    assert "at least 3.10:" in said(bench)
    assert reproduced(bench)["scores"].auroc() == pytest.approx(5 / 6)


def test_the_rates_come_with_intervals(bench):
    upload(bench, "y,x,count 1,1,8 1,0,2 0,1,2 0,0,8")
    pick(bench, "Label column", "y", "Score column", "x")
    assert "count" in in_sight(bench) and "Does count say how many" in said(bench)
    pick(bench, "Count column", "count")
    rows = {r.th.text: [c.text for c in r.select("td")] for r in page(bench).select("tr")}
    assert rows["DR"][:2] == ["80%", "49% to 94.3%"]
    assert (rows["LR+"][:2], rows["Cost per case"][0]) == (["4", "1.11 to 14.4"], "0.3")
    assert len(reproduced(bench)["scores"].values) == 20


def test_the_header_and_the_separator_can_be_corrected(bench):
    upload(bench, "a;b,c 1;0,5 0;1,5 1;2,5 0;1,2")
    pick(bench, "Separator", "comma")
    assert [cell.text for cell in page(bench).select(".lr-rows tr")[1]] == ["2", "1;0", "5"]
    pick(bench, "Separator", "semicolon", "Label column", "a")
    assert reproduced(bench)["scores"].values.tolist() == [0.5, 1.5, 2.5, 1.2]
    upload(bench, "unsure,4 ill,3 well,1 ill,2 well,2.5")
    pick(bench, "Header row", "none", "Label column", "0")
    pick(bench, "“ill” is", "positive", "“well” is", "negative", "“unsure” is", "negative")
    assert reproduced(bench)["scores"].auroc() == 0.5


def test_a_code_for_missing_is_asked_about_and_can_be_named(bench):
    upload(bench, "y,x 1,5 0,-999 0,1 1,lost 1,2")
    pick(bench, "Label column", "y")
    do(bench, "drop", drop="on")
    assert "missing" in in_sight(bench) and "('lost')" in said(bench)
    do(bench, "missing", "lost")
    assert "Is -999 a score" in said(bench)
    do(bench, "missing", "lost; −999")
    assert reproduced(bench)["scores"].values.tolist() == [5, 1, 2]


def test_a_code_for_a_missing_score_may_be_a_label_too(bench):
    upload(bench, "y,x 1,5 -1,2 1,-1")
    pick(bench, "Label column", "y")
    do(bench, "drop", drop="on")
    do(bench, "missing", "-1")
    assert reproduced(bench)["scores"].values.tolist() == [5, 2]


def test_worded_results_can_be_put_in_order(bench):
    upload(bench, "y,x,z 1,much,some 1,some,much 0,none,none 0,some,some 0,none,much")
    pick(bench, "Label column", "y", "Score column", "x")
    pick(bench, "Highest result", "much", "Lowest result", "none")
    assert "at least some:" in said(bench)
    pick(bench, "Second score", "z")
    names = reproduced(bench)
    assert names["scores"].values.tolist() == [2, 1, 0, 1, 0]
    assert names["other"].values.tolist() == [1, 2, 0, 1, 2]


def test_a_second_score_is_compared_on_the_rows_that_have_both(bench):
    upload(bench, "y,a,b 1,,0 1,9,-7 1,4,-5 1,6,-2 0,5,-1 0,2,-3 0,1,-4 1,0,")
    pick(bench, "Label column", "y", "Score column", "a", "Second score", "b")
    assert "column 'a', 1 row has no score" in said(bench) and "column 'b'" in said(bench)
    do(bench, "drop", drop="on")
    assert "of b is below ½" in said(bench)
    pick(bench, "Its positive scores are", "lower")
    assert "2 rows left out" in said(bench) and "difference 0.111 on 6 cases" in said(bench)
    assert re.findall(r"AUROC (0\.\d+) \(0", html(bench)) == ["0.889", "0.778"]
    assert reproduced(bench)["scores"].left_out == 2


@pytest.mark.parametrize(
    "name, data, message",
    [
        ("<b>.csv", b"", "<b>.csv is empty"),
        ("a.xlsx", TABLE.encode(), "cannot be opened"),
        ("a.csv", None, "limit of 8 MB"),
    ],
    ids=["empty", "damaged", "large"],
)
def test_a_refused_file_leaves_no_result_and_is_not_kept(bench, name, data, message):
    do(bench, "upload", name, data)
    assert message in said(bench) and not page(bench).select("select, svg, pre, b")
    assert not Path("uploads").exists()
    bench.prior = 0.2
    upload(bench, "y,x 1,2 0,1")
    pick(bench, "Label column", "y")
    assert message not in said(bench) and "At a prior of 20%" in said(bench)


def test_reset_goes_to_the_opening_values_after_a_menu_has_changed(bench):
    move(bench.explorer, prior=0.01)
    pick(bench, "Score column", "mean texture")
    assert bench.prior == 0.01
    assert page(bench).select_one(".lr-reset")["data-sets"] == '{"0": 0.5, "1": 2.0}'


def test_any_choice_gives_a_result_or_says_what_is_wanted(bench):
    rng, results = np.random.default_rng(1), 0
    for step in range(160):
        if step % 8 == 0:
            upload(bench, "y,x,n,w 1,2.5,1,hi 0,1,2,lo 1,,1,lo 0,3,4,hi 1,4,2,lo 0,0,1,lo")
            do(bench, "drop", drop="on")
            pick(bench, "Label column", "y", "Score column", "x")
        choices = list(menus(bench).values())
        options = choices[rng.integers(len(choices))].select("option:not([hidden])")
        if options:
            do(bench, "choose", options[rng.integers(len(options))]["value"])
        results += bool(bench.explorer)
        assert bool(bench.explorer) != ("Now choose" in said(bench) or "lr-problem" in html(bench))
    assert results > 10


def test_a_score_that_runs_backwards_is_not_flipped(bench):
    pick(bench, "Positive label", "benign")
    assert bench.explorer.scores.auroc() == pytest.approx(1 - 0.937517, abs=1e-6)
    assert "below ½" in said(bench)


def test_low_scores_can_be_the_positive_ones(bench):
    upload(bench, "贫血,血红蛋白 1,9.5 0,13 1,11.50 0,14 0,11")
    pick(bench, "Label column", "贫血", "Positive scores are", "lower")
    assert "at most 11.50: DR 100% and FAR 33.3%" in said(bench) and "血红蛋白" in said(bench)
    assert reproduced(bench)["threshold"] == -11.5


def test_a_long_name_wraps_within_the_figure(bench):
    name = "Serum concentration of the marker on admission (ng/mL)"
    upload(bench, f"y,{name}\n1,2\n0,1\n")
    pick(bench, "Label column", "y")
    labels = [mark for mark in bench.explorer.scene.panels[0].fixed if isinstance(mark, Label)]
    assert " ".join(label.text for label in labels if label.bold) == f"ROC of {name}"
    for one, other in itertools.combinations([label.extent() for label in labels], 2):
        assert max(one[2], other[2]) < WIDTH
        apart = (max(one[n], other[n]) - min(one[n + 2], other[n + 2]) for n in (0, 1))
        assert max(apart) > -2


def test_a_workbook_of_two_tables_waits_for_the_sheet(bench):
    with pd.ExcelWriter("two.xlsx") as book:
        for name, values in [("Old", [2, 1, 3]), ("New", [4, 6, 5])]:
            pd.DataFrame({"y": [0, 1, 1], "x": values}).to_excel(book, sheet_name=name, index=False)
    bench = explore.your_data("two.xlsx", prior=0.5)
    assert "choose the sheet" in said(bench)
    pick(bench, "Sheet", "New", "Label column", "y")
    assert reproduced(bench)["threshold"] == 5


def test_nothing_is_overwritten(bench):
    Path("figure.png").write_text("mine")
    for rows in "y,x\n1,2\n0,1\n", "y,x\n1,3\n0,1\n":
        upload(bench, rows)
        pick(bench, "Label column", "y")
    assert reproduced(bench)["threshold"] == 3 and Path("figure-2.png").exists()
    assert Path("figure.png").read_text() == "mine"
    assert Path("uploads/a.csv").read_text() == "y,x\n1,2\n0,1\n"


def test_with_five_cases_a_class_each_is_held_out_in_its_turn():
    """Only the lowest positive is missed: without it, the threshold is the next one up."""
    scores = lr.Scores([1] * 5 + [0] * 5, [6, 7, 8, 9, 10, 1, 2, 3, 4, 5])
    assert HeldOut(scores).matrix(0.5) == lr.ConfusionMatrix(tp=4, fn=1, fp=0, tn=5)
    assert HeldOut(scores).matrix(0) == lr.ConfusionMatrix(tp=0, fn=5, fp=0, tn=5)


def test_held_out_costs_are_honest_where_the_score_is_noise():
    """At even odds and costs, any rule on noise truly costs ½."""
    rng, labels, chosen, held = np.random.default_rng(0), np.arange(40) % 2, [], []
    for _ in range(150):
        scores = lr.Scores(labels, values := rng.normal(size=40))
        chosen.append(1 - scores.matrix_at(scores.best_threshold(0.5)).accuracy)
        held.append(1 - (matrix := HeldOut(scores).matrix(0.5)).accuracy)
    assert np.mean(chosen) < 0.43 and np.mean(held) == pytest.approx(0.5, abs=0.025)
    assert HeldOut(lr.Scores(labels[::-1], values[::-1])).matrix(0.5) == matrix


def test_an_upload_can_be_reopened_as_it_was_left(bench):
    upload(bench, "state,<b>,id sick,high,1 sick,mid,2 fine,mid,3 fine,low,4 fine,,5", "<i>.csv")
    pick(bench, "Label column", "state", "Positive label", "sick", "Score column", "<b>")
    do(bench, "drop", drop="on")
    for place, word in enumerate(["low", "mid"]):
        do(bench, "choose", json.dumps(["rank", word, place]))
    pick(bench, "Second score", "id", "Its positive scores are", "lower")
    do(bench, "move", {1: 7})
    assert "0.875" in html(bench) and "Against id (low is positive)" in bench.explorer.sentence

    later = explore.your_data(prior=0.5, miss_cost=2)
    assert page(later).select_one("[data-do=reopen]").text == "Reopen <i>.csv"
    do(later, "reopen", "0")
    assert html(later) == html(bench)
    reproduced(later)


@pytest.mark.parametrize("note", ['{"version": 1, "men', '{"version": 2}', "[]"])
def test_an_upload_whose_choices_cannot_be_read_still_reopens(bench, note):
    upload(bench, "y,x 1,3 0,2 1,5 0,1")
    pick(bench, "Label column", "y")
    Path("uploads/.a.csv.json").write_text(note)
    do(later := explore.your_data(), "reopen", "0")
    assert said(later).startswith("a.csv is open. Now choose the label column")


def test_a_choice_reads_only_the_columns_that_it_changes(bench, monkeypatch):
    upload(bench, "y,a,b 1,3,1 0,2,4 1,5,2 0,1,3")
    pick(bench, "Label column", "y", "Score column", "a")
    passes, read = [], Table.read
    monkeypatch.setattr(Table, "read", lambda *given: passes.append(given[1]) or read(*given))
    pick(bench, "Second score", "b", "Its positive scores are", "lower")
    assert passes == [[0, 2]] and "The AUROC of b" not in said(bench)
    do(bench, "missing", "5")
    assert passes[1:] == [[0, 1], [0, 2]] and "1 row has no score" in said(bench)


def test_rows_lost_to_a_second_score_are_told_once_and_only_while_it_is_chosen(bench):
    upload(bench, "y,a,b 1,3,4 0,2,1 1,5,2 0,1,3 0,4,")
    pick(bench, "Label column", "y", "Score column", "a")
    do(bench, "drop", drop="on")
    pick(bench, "Second score", "b", "Its positive scores are", "lower")
    assert said(bench).count("1 with no second score") == 1
    do(bench, "choose", json.dumps(["other", ""]))
    assert "5 cases" in said(bench) and "second score" not in said(bench)
