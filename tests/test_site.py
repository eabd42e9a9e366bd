"""The web book in Chromium: under a sub-path, with no kernel, and with every other host blocked."""

import gzip
import re
import zipfile
from urllib.parse import unquote, urlsplit

import jupytext
import matplotlib.image
import nbformat
import pytest
from browsing import accessibility_faults, new_page, static_site
from playwright.sync_api import expect
from test_exercises import EXERCISES
from test_explorers import made
from test_in_jupyterlab import drag_the_cut
from test_view import SMALLEST_TEXT

from lrbook import explore
from lrbook.exercises import record
from lrbook.exercises.kinds import Choice, Function, Numeric
from lrbook.publish.chapters import BOOK, notebooks, numbered
from lrbook.publish.recipes import recipe
from lrbook.publish.site import build

each_notebook = pytest.mark.parametrize("path", notebooks(), ids=lambda path: path.stem)
OWN = [
    "from lrbook.explore import Explorer, Slider\nfrom lrbook.figures import Panel, Scene\n"
    "from scipy.special import erf\nfactors = {}",
    "def own(function):\n    scene = Scene('Mine.', Panel(''))\n"
    "    scene.moves(lambda a, b: f'It is {function(a * b):.2f}.')\n"
    "    return Explorer(scene, a=Slider('A', 1, [1, 2]), b=Slider('B', 1, [1, 3]))",
    "own(abs)",
    "own(erf)",
    "factors['k'] = 5",
    "own(lambda x: factors.get('k', 1) * x)",
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The book, with one more chapter of an instructor's own. Also what the build said."""
    book = tmp_path_factory.mktemp("book")
    (book / "notebooks").mkdir()
    for path in [*notebooks(), BOOK / "_config.yml"]:
        (book / path.relative_to(BOOK)).write_bytes(path.read_bytes())
    toc = (BOOK / "_toc.yml").read_text("utf-8") + "      - file: notebooks/own\n"
    (book / "_toc.yml").write_text(toc, "utf-8")
    cells = [nbformat.v4.new_markdown_cell("# Mine"), *map(nbformat.v4.new_code_cell, OWN)]
    own = nbformat.v4.new_notebook(cells=cells, metadata=nbformat.read(notebooks()[0], 4).metadata)
    nbformat.write(own, book / "notebooks" / "own.ipynb")
    said = []
    return build(book, book / "_build", said.append), said


@pytest.fixture(scope="module")
def folder(built):
    return built[0]


@pytest.fixture(scope="module")
def site(browser, folder):
    with static_site(folder.parent, folder.parent) as address:
        yield f"{address}/{folder.name}"


@pytest.fixture
def phone(browser):
    page = new_page(browser, width=390, height=800, has_touch=True, reduced_motion="reduce")
    yield page
    page.context.close()


def visit(page, site, chapter):
    page.goto(f"{site}/notebooks/{numbered()[chapter].stem}.html")
    page.wait_for_selector(".lr-live")


def card(page, name):
    return page.get_by_role("group", name=EXERCISES[name].title, exact=True)


def answer(card, text):
    card.get_by_role("textbox").fill(text)
    card.get_by_role("button", name="Check").click()


def compressed(files):
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def test_pages_and_python_are_light(folder):
    assert compressed((folder / "_static" / "python").iterdir()) < 14_000_000
    with zipfile.ZipFile(folder / "_static" / "python" / "packages.zip") as packages:
        compiled = {name.split("/")[0] for name in packages.namelist() if name.endswith(".pyc")}
    assert {"numpy", "lrbook"} <= compiled  # or each page would compile them again
    for path in notebooks():
        assert (folder / "notebooks" / f"{path.stem}.html").stat().st_size < 1_000_000
        assert (folder / "_sources" / "notebooks" / path.name).read_bytes() == path.read_bytes()


def use_explorer(box, twin):
    """Every slider, box and button, beside the notebook's Python."""

    def agrees(**values):
        twin.set(**values)
        expect(box.locator(".lr-sentence")).to_have_text(twin.sentence)

    for place, (name, slider) in enumerate(twin.sliders.items()):
        box.get_by_role("slider").nth(place).press("End")
        agrees(**{name: slider.stops[-1]})
        typed = slider.show(slider.stops[2])
        box.get_by_role("textbox").nth(place).fill(typed)
        box.page.keyboard.press("Enter")
        agrees(**{name: slider.read(typed)})
    for label, preset in twin.presets.items():
        box.get_by_role("button", name=label, exact=True).click()
        agrees(**preset)
    if "revealed" in twin.values:
        box.get_by_role("button", name="Lock in and reveal").click()
        agrees(revealed=True)


def use_card(box, question):
    if isinstance(question, Numeric):
        for value in (next(iter(question.slips.values())), question.answer):
            answer(box, f"{value:.10g}")
            expect(box).to_contain_text(question.mark(f"{value:.10g}").text)
        box.get_by_role("button", name="Try another").click()
        expect(box.get_by_role("textbox")).to_have_value("")
    elif isinstance(question, Choice):
        for option in (next(iter(question.wrong)), question.right):
            box.get_by_label(option, exact=True).check()
            box.get_by_role("button", name="Check").click()
            expect(box).to_contain_text(question.mark(option).text)
    elif isinstance(question, Function):
        answer(box, question.source())
        expect(box).to_contain_text(f"Right on all {len(question.cases)} cases.")
    else:
        for name in ("Hint", "Worked solution", "I got it"):
            box.get_by_role("button", name=name).click()
        expect(box.locator(".lr-right")).to_be_visible()
        expect(box.locator("math").first).to_be_visible()


@each_notebook
def test_everything_on_a_page_does_what_the_notebook_does(phone, site, folder, path):
    page, cells = phone, jupytext.read(path.with_suffix(".py")).cells
    page.goto(f"{site}/notebooks/{path.stem}.html")
    expect(page.locator(".math:not(:has(mjx-container)), mjx-merror")).to_have_count(0)
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    names = list(map("".join, re.findall(r"^(?:(explore\..*)|ask\(chapter([\w.]+))", code, re.M)))
    explorers = [name for name in names if name not in EXERCISES]
    expect(page.locator(".lr-explorer")).to_have_count(len(explorers))
    assert not re.search(
        r"\$|The truth is \d|true ones are|Solution|Shift\+Enter|[Rr]un (this|the|its) cell|Run All"
        r"|[Oo]n the (left|right)[ ,.](?!side)",
        page.locator("article").inner_text(),
    )

    for name, box in zip(explorers, page.locator(".lr-explorer").all(), strict=True):
        use_explorer(
            box, (eval(name, {"explore": explore}) if "(" in name else made(name)).explorer
        )
    for name in (name for name in names if name in EXERCISES):
        use_card(card(page, name), EXERCISES[name].question())
    if len(names) > len(explorers):
        done = len(re.findall(r"^ask\(", code, re.M))
        expect(page.locator(".lr-progress")).to_contain_text(f"{done} of {done} done")

    for link in page.eval_on_selector_all("a[href]", "links => links.map((a) => a.href)"):
        if "127.0.0.1" in link:
            target = (folder.parent / unquote(urlsplit(link).path[1:])).read_text("utf-8")
            assert not urlsplit(link).fragment or f'id="{urlsplit(link).fragment}"' in target, link
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(SMALLEST_TEXT) >= 11
    theme = ("light", "dark")[notebooks().index(path) % 2]  # the pages are made of the same parts
    page.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
    assert accessibility_faults(page, "article") == []
    assert page.problems == []


def test_the_main_slider_needs_no_python_and_a_failed_load_loses_nothing(page, site):
    fetched = []
    page.route("**/pyodide.asm.wasm", lambda route: fetched.append(route.abort()))
    page.on("worker", fetched.append)
    page.emulate_media(reduced_motion="reduce")
    visit(page, site, 4)
    box = page.locator(".lr-explorer", has_text="Cut on x").first
    box.get_by_role("button", name="μ = 4").click()
    drag_the_cut(page, box)
    expect(box).to_contain_text("DR 18.4%")  # Φ(4 − 4.9)
    assert fetched == []

    box.get_by_role("slider", name="Separation").press("Home")
    expect(page.locator(".lr-banner")).to_contain_text("could not be loaded")
    expect(box.get_by_role("slider", name="Separation")).to_have_attribute("aria-valuetext", "4")
    page.unroute("**/pyodide.asm.wasm")
    box.get_by_role("textbox", name="Separation").fill("3.9")
    page.keyboard.press("Enter")
    expect(page.locator(".lr-banner")).to_contain_text("Loading Python")
    answer(card(page, "4.slope"), "0.4")
    expect(box).to_contain_text("DR 15.9%")  # Φ(3.9 − 4.9)
    expect(card(page, "4.slope")).to_contain_text("Right")


def test_the_main_slider_stops_on_a_marked_value_with_no_python(page, site):
    workers = []
    page.on("worker", workers.append)
    visit(page, site, 9)
    box = page.locator(".lr-explorer", has_text="Cut for B")
    for _ in range(13):
        box.get_by_role("slider", name="Cut for B").press("ArrowRight")
    expect(box).to_contain_text("One of the three is level")
    assert workers == []
    box.get_by_role("slider", name="Cut for A").press("Home")
    expect(box).to_contain_text("DR is 99.8% in A and 38.5% in B")  # Φ(35/11.88), and as before


def test_answers_are_kept_and_a_function_can_be_stopped(page, site, tmp_path):
    visit(page, site, 2)
    doctors, function = card(page, "2.doctors"), card(page, "2.write_npv")
    answer(doctors, "95%")
    heading = EXERCISES["2.write_npv"].question().heading()
    answer(function, f"{heading}\n    while True: pass")
    stop = page.get_by_role("button", name="Stop")
    stop.wait_for()
    answer(doctors, "1 in 51")
    expect(doctors).to_contain_text("Right")  # while the loop still runs
    stop.click()
    expect(function).to_contain_text("Stopped")
    answer(function, f"{heading}\n    print('<b>', dr)\n    return 0.5")
    expect(function).to_contain_text(re.compile(r"<b> 0.9.*should return 0.965517", re.S))

    page.reload()
    expect(doctors.get_by_role("textbox")).to_have_value("1 in 51")
    expect(function.get_by_role("textbox")).to_have_value(re.compile("return 0.5"))
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my record").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    events = record.Record(file).contents().events
    assert [event.verdict for event in events] == ["wrong", "right", "wrong"]

    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Clear them").click()
    expect(doctors.get_by_role("textbox")).to_have_value("")
    assert page.evaluate("Object.keys(localStorage).filter((key) => /lrbook/.test(key))") == []
    page.get_by_label("Load a record").set_input_files(file)
    expect(doctors).to_contain_text("Right")


def test_a_readers_table_never_leaves_the_page(page, site, tmp_path):
    import openpyxl

    book = openpyxl.Workbook()
    for row in [["kind", "secret"], [1, 9], [0, 8], [1, 7], [0, 2], [1, 6]]:
        book.active.append(row)
    book.save(tmp_path / "secret.xlsx")
    requests = []
    page.context.on("request", requests.append)
    visit(page, site, 8)
    expect(page.locator("article")).to_contain_text("never leaves your computer")
    bench = page.locator(".lr-workbench")
    bench.get_by_label("Upload a table").set_input_files(tmp_path / "secret.xlsx")
    expect(bench).to_contain_text("secret.xlsx")
    bench.get_by_label("Label column").select_option("kind")
    expect(bench.locator(".lr-panels")).to_contain_text("0.667")  # four pairs of six
    with page.expect_download() as download:
        bench.get_by_role("button", name="the figure").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    pixels = matplotlib.image.imread(file)[..., :3]
    assert file.name == "figure.png" and 0.01 < (pixels.mean(axis=2) < 0.5).mean() < 0.2
    assert any(request.url.endswith("packages.zip") for request in requests)
    assert {(request.method, request.post_data) for request in requests} == {("GET", None)}
    assert not any("secret" in request.url + str(request.headers) for request in requests)
    assert page.problems == []


def test_a_large_table_is_right_where_numpy_counts_in_32_bits(page, site, tmp_path):
    rows = ["y,x,n", "1,3,90000", "1,2,60000", "1,1,30000", "0,3,10000", "0,2,50000", "0,1,400000"]
    (tmp_path / "large.csv").write_text("\n".join(rows))
    visit(page, site, 8)
    bench = page.locator(".lr-workbench")
    bench.get_by_label("Upload a table").set_input_files(tmp_path / "large.csv")
    expect(bench).to_contain_text("large.csv")
    for menu, column in [("Label", "y"), ("Score", "x"), ("Count", "n")]:
        bench.get_by_label(f"{menu} column").select_option(column)
    # In tens of thousands: (9 × 45.5 + 6 × 42.5 + 3 × 20) / (18 × 46) of the pairs are in order.
    expect(bench.locator(".lr-panels")).to_contain_text("AUROC 0.875")
    # A case costs 0.5 with no flags, and 0.27, 0.2 and 0.9 with flags from 3, 2 and 1.
    expect(bench.locator(".lr-sentence")).to_contain_text("at least 2: DR 83.3% and FAR 13%")


def test_an_instructors_explorer_runs_or_keeps_its_frames(page, site, built):
    assert [line.split(":")[0] for line in built[1]] == [
        f"own.ipynb, cell {cell}, keeps only its drawn frames" for cell in (5, 7)
    ]
    assert "scipy" in built[1][0]
    page.goto(f"{site}/notebooks/own.html")
    live, drawn = (page.locator(".lr-live").nth(n) for n in range(2))
    for box in (live, drawn):
        box.get_by_role("slider", name="A").press("End")
    expect(drawn).to_contain_text("It is 1.00.")  # erf 2
    for box in (live, drawn):
        box.get_by_role("slider", name="B").press("End")
    expect(live).to_contain_text("It is 6.00.")
    expect(drawn).to_contain_text("only the first slider")


def test_a_recipe_takes_only_what_its_cell_needs():
    cells = ["import os, re as r\n%time x = 1\ny = 2\nx = os", "def f(x):\n y = x\n return r, y"]
    kept = recipe([*cells, "z = 1\nz += 1", "f(z)"]).splitlines()
    assert [line for line in kept if line[:1].strip()] == [
        "import re as r",
        "def f(x):",
        "z = 1",
        "z += 1",
        "f(z)",
    ]


@pytest.mark.parametrize("width", [390, 900])
def test_both_menus_open_on_a_narrow_screen(phone, site, width):
    phone.set_viewport_size({"width": width, "height": 800})
    for toggle, link in [
        (".primary-toggle", ".bd-sidebar-primary a[href*='05_']"),
        (".secondary-toggle", ".bd-sidebar-secondary a[href='#take-aways']"),
    ]:
        visit(phone, site, 2)
        expect(phone.locator(link)).not_to_be_in_viewport()
        phone.locator(f"{toggle}:visible").tap()
        phone.locator(link).tap()
        expect(phone).to_have_url(re.compile("05_|#take-aways"))


def test_the_title_the_imports_and_the_search(page, site):
    visit(page, site, 2)
    expect(page.locator(".bd-sidebar-primary")).to_contain_text("Judging a yes/no classifier")
    expect(page.locator(".search-button-field:visible")).to_have_count(1)
    expect(page.locator("pre", has_text="import lrbook")).to_be_hidden()
    page.goto(f"{site}/search.html?q=ninetyfold")
    page.locator("ul.search a").first.click()
    expect(page.locator(".highlighted", has_text="ninetyfold")).to_be_in_viewport()
    page.goto(f"{site}/search.html?q=posterior+odds")
    expect(page.locator(".search-summary")).to_contain_text("finished")
    page.wait_for_load_state("networkidle")
    excerpts = page.locator("ul.search .context").all_inner_texts()
    assert len(excerpts) > 2 and not re.search(r"\\|Solution|<div", "".join(excerpts))
