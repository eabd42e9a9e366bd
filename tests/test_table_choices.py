"""Gaps, limits, classes, counts and words in a table; and that the order of rows is no matter."""

import random
import subprocess
import sys

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import lrbook as lr
from lrbook.data.files import open_bytes
from lrbook.data.table import Table


def read(rows, label="y", score="x", **options):
    """`rows` are separated by white space."""
    return lr.read_scores("\n".join(rows.split()).encode(), label, score, **options)


def cases(scores):
    return list(zip(scores.is_positive.tolist(), scores.values.tolist(), strict=True))


@pytest.mark.parametrize("gap", ["", "NA", "?", ".", "#NULL!", "#DIV/0!", "nan", "-", "None"])
def test_gaps_stop_the_reading_unless_they_are_to_be_left_out(gap):
    table = f"y,x 1,7 0,{gap} 0,3 1, 1,2"
    with pytest.raises(ValueError, match="2 rows have no score. The first is row 3.*drop_missing"):
        read(table)
    scores = read(table, drop_missing=True)
    assert cases(scores) == [(1, 7), (0, 3), (1, 2)]
    assert (scores.left_out, scores.rows.tolist()) == (2, [2, 4, 6])


def test_a_code_is_a_gap_only_when_it_is_named():
    table = "y,x 1,7.5 0,-999.0 0,3 1,lost −999,4"
    with pytest.raises(ValueError, match="(?s)1 row has no label.*2 rows have no score"):
        read(table, missing=[-999, "Lost"])
    assert cases(read(table, missing=[-999, "Lost"], drop_missing=True)) == [(1, 7.5), (0, 3)]
    assert cases(read("y,x 1,7 0,-999")) == [(1, 7), (0, -999)]


@pytest.mark.parametrize("yes, no", [("+", "-"), ("some", "none"), ("v2.0", "v1.0"), ("y", "n")])
def test_labels_that_look_like_something_else(yes, no):
    assert cases(read(f"y,x {yes},2 {no},1 {yes},3", positive=yes)) == [(1, 2), (0, 1), (1, 3)]


def test_all_the_problems_come_at_once():
    with pytest.raises(ValueError) as refusal:
        read("y,x a,1 b,2 c,3 a, ,4 b,high a,1,5", positive="a")
    lines = str(refusal.value).splitlines()
    expected = ["Row 8 has more", "'b', 'c'", "no label. The first is row 6", "row 5", "'high'"]
    assert [part in line for part, line in zip(expected, lines, strict=True)] == [True] * 5


def test_several_labels_are_sorted_into_two_classes():
    table = "y,x 3,9 2,4 0,5 0,1 1,8 1,"
    scores = read(table, positive=[2, 3], negative=0)
    assert (cases(scores), scores.left_out) == ([(1, 9), (1, 4), (0, 5), (0, 1)], 2)
    with pytest.raises(ValueError, match="negative=, from '0'"):
        read(table, positive=[1, 2, 3])


def test_values_past_a_limit_rank_beyond_every_measured_one():
    scores = read("y,x 1,>90 1,90 0,90 1,0.2 0,<0.2 1,<0.1 0,0.2")
    ranks = [3, 2, 2, 1, 0, 0, 1]
    assert scores.auroc() == pytest.approx(roc_auc_score(scores.is_positive, ranks))
    assert (scores.matrix_at(0.2).tn, scores.matrix_at(90).tp) == (1, 2)


def test_a_row_can_count_for_many():
    scores = read("y,x,n 1,3,20 1,1,5 0,3,2 0,1,40 0,2,0", count="n")
    expected = roc_auc_score([1, 1, 0, 0], [3, 1, 3, 1], sample_weight=[20, 5, 2, 40])
    assert (len(scores.values), scores.auroc()) == (67, pytest.approx(expected))


def test_counts_too_large_to_add_up_are_refused():
    with pytest.raises(ValueError, match="The counts come to 18,446,744,073,709,551,616 cases"):
        read("y,x,n " + f"0,1,{2**53} 1,2,{2**53} " * 1024, count="n")


WORDS = ["-", "trace", "1+", "2"]


@pytest.mark.parametrize("order", [WORDS, pd.Series(pd.Categorical(["2"], WORDS, ordered=True))])
def test_worded_results_are_ranked_from_0(order):
    scores = read("y,x 1,2.0 0,- 1,Trace 0,1+ 1,", order=order, drop_missing=True)
    assert cases(scores) == [(1, 3), (0, 0), (1, 1), (0, 2)]


def test_two_scores_with_different_gaps_are_paired_by_row():
    rows = ["1,9,7", "1,4,5", "1,6,2", "0,5,1", "0,2,3", "0,1,4"]
    gappy = " ".join(["y,a,b", "1,,0", *rows, "1,0,"])
    first, second = (read(gappy, score=name, drop_missing=True) for name in "ab")
    whole = [read(" ".join(["y,a,b", *rows]), score=name) for name in "ab"]
    assert first.compare(second).difference == pytest.approx(8 / 9 - 7 / 9)
    assert first.compare(second).standard_error == whole[0].compare(whole[1]).standard_error


def test_a_table_with_no_header():
    table = "0,1 3.5,1 2,0"
    assert cases(read(table, 1, 0, header=None)) == [(1, 0), (1, 3.5), (0, 2)]
    with pytest.raises(ValueError, match="header=None"):
        read(table, 1, 0)  # the first case is not taken for the names 0 and 1


def test_a_total_whose_label_looks_like_a_class_is_no_case():
    scores = read("id,y,x P1,1,4 P2,0,3 P3,0,1 Total,1,8")
    assert (cases(scores), scores.left_out) == ([(1, 4), (0, 3), (0, 1)], 1)
    assert len(read("knee,y,x total,1,4 partial,0,3 partial,1,1").values) == 3
    assert len(read("name,y,x Sum,1,4 Lee,0,3 Kim,1,1").values) == 3


@pytest.mark.parametrize(
    "rows, header",
    [
        ("junk,odds junk,0.9 mail,0.2 junk,0.6 mail,0.1", 1),
        ("id,state,level ,(1=ill),mg/dL 1,1,2.5 2,0,2 3,0,1", 1),
        ("state,450,inf ill,0.3,1 well,0.2,2 ill,0.4,3", 1),
        ("y,x 1,2 0,1 y,x 1,3 0,1 0,0 1,5", 1),
        ("truth,test yes,+ve no,-ve yes,-ve no,+ve", 1),
        ("Version,1 Site,Hull id,y,x 1,1,0.3 2,0,0.1 3,1,0.4", 3),
        ("y,x ill,pending well,2 ill,3 well,1", 1),
        ("ill,2.5 well,1 ill,3 well,0", None),
        ("2.5,1 1,0 3,1", None),
    ],
)
def test_the_header_that_the_workbench_proposes(rows, header):
    assert Table(open_bytes("\n".join(rows.split()).encode()), "").header == header


ODD_SCORES = ["", "NA", "?", "1.200", "1,200", "0,5", "0.25", "1500", "<1", ">999", "7%", "high"]
ODD_ROWS = ["y|x|note", "Total|12|", "2|5|", "|4|", "1|3||", "0|2|a|b", "1", "||", "unsure|later|"]


def outcome(lines, **options):
    try:
        scores = lr.read_scores("\n".join(lines).encode(), "y", "x", **options)
    except ValueError:
        return None
    return sorted(cases(scores)), scores.left_out


def test_the_order_of_the_rows_changes_neither_the_result_nor_a_refusal():
    rng, refusals = random.Random(14), []
    for _ in range(150):
        scores = [str(rng.randrange(1, 999)) for _ in range(rng.choice([4, 70]))]
        scores += rng.choices(ODD_SCORES, k=rng.randrange(3))
        rows = [f"{n % 2}|{score}|{rng.choice(['', 'seen'])}" for n, score in enumerate(scores)]
        rows += rng.choices(ODD_ROWS, k=rng.randrange(2))
        separator = rng.choice(",;\t")
        header, *rows = (row.replace("|", separator) for row in ["y|x|note", *rows])
        options = rng.choice([{}, {"drop_missing": True}, {"positive": 1, "negative": 0}])
        expected = outcome([header, *rows], **options)
        for ordered in rows[::-1], sorted(rows), rng.sample(rows, len(rows)):
            assert outcome([header, *ordered], **options) == expected, (ordered, options)
        refusals.append(expected is None)
    assert 40 < sum(refusals) < 110


def test_reading_text_needs_nothing_compiled_but_numpy():
    absent = ["pandas", "scipy", "matplotlib", "sklearn", "python_calamine", "lxml", "chardet"]
    script = (
        f"import sys; sys.modules.update(dict.fromkeys({absent})); import lrbook as lr; "
        r"print(lr.read_scores(b'y;x\n1;2,5\n0;3\n0;1', 'y', 'x').auroc())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0.5\n"
