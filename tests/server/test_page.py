"""The page, in headless Chromium."""

import json
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from whyso import verify

MARKUP = '<img src=x onerror="window.ran = true">'

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, serve):
    """Opens the page. Afterwards it must have had no script error, broken no policy and asked no other host."""
    faults = []

    def open_page(client, fragment="", **options):
        page, home = browser.new_page(**options), str(client.base_url)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(home) or faults.append(sent.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(home + fragment)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []


def check(page, claim):
    page.get_by_label("Check a text").check()
    page.get_by_label("Claim or paragraph").fill(claim)
    page.get_by_role("button", name="Check", exact=True).click()
    return page.locator("#check-output .result > .verdict")


def test_upload_ask_and_read_the_proof_in_its_source(visit, serve, station):
    page = visit(serve(empty=True))
    expect(page.get_by_text("nothing to answer from yet")).to_be_visible()
    page.locator("#files").set_input_files(station.safety)
    expect(page.locator("#documents")).to_contain_text("4 facts")
    expect(page.get_by_text("nothing to answer from yet")).to_be_hidden()

    page.get_by_label("Question", exact=True).fill("Where is acetone stored?")
    page.get_by_role("textbox", name="Options").fill("in the fridge\n\nin the yellow cabinet\n")
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.locator(".result > .verdict")).to_contain_text("B. in the yellow cabinet proved")
    first, second = (option.bounding_box() for option in page.locator(".option").all())
    assert first["y"] == second["y"] and first["x"] < second["x"]
    expect(page.locator(".result > .graph .grounding")).to_contain_text("Acetone is a kind of solvent.")
    expect(page.locator(".result > .chain ins").last).to_contain_text("Acetone")
    page.get_by_text("Why not A").click()
    expect(page.locator(".why-not .hypothesis")).to_be_visible()

    page.locator(".result > .graph .abstract blockquote").click()
    expect(page.locator("dialog mark")).to_have_text("All solvents are stored in the yellow cabinet.")
    page.keyboard.press("Escape")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as JSON").click()
    assert verify(json.loads(saved.value.path().read_text())["proof"]).status == "proved"

    page.get_by_label("Remove safety.md").click()
    expect(page.locator("#ask-output")).to_contain_text("is empty")


def test_dropped_files_show_their_progress_and_their_faults(visit, client):
    page, gate = visit(client), threading.Event()
    client.service.changes.start(gate.wait)
    dropped = page.evaluate_handle("""() => {
        const data = new DataTransfer();
        data.items.add(new File(["Soup is served at noon."], "soup.md"));
        data.items.add(new File(["not a PDF"], "broken.pdf"));
        return data;
    }""")
    try:
        with page.expect_response(lambda reply: "progress" in reply.url and "soup.md" in reply.json()):
            page.dispatch_event("main", "drop", {"dataTransfer": dropped})
        expect(page.get_by_role("progressbar", name="soup.md")).to_be_visible()
    finally:
        gate.set()
    expect(page.locator("#documents")).to_contain_text("soup.md")
    expect(page.locator("#uploads li")).to_contain_text(["broken.pdf is damaged"])


def test_each_claim_has_its_own_colour_in_light_and_dark_on_a_narrow_screen(visit, client):
    page = visit(client, viewport={"width": 320, "height": 640})
    expect(check(page, "Acetone is stored in the yellow cabinet. The sampling cable is 3 km long.")).to_contain_text(
        "Refuted"
    )
    marks = page.locator(".paragraph mark")
    expect(marks).to_have_class(["supported", "refuted"])
    marks.first.click()
    expect(page.locator(".claim[open]")).to_contain_text("Grounding fact")
    colours = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.update(marks.evaluate_all("marks => marks.map(mark => getComputedStyle(mark).backgroundColor)"))
    assert len(colours) == 4
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.locator(".claim[open] .grounding").get_by_role("button", name="Mark as wrong").click()
    expect(page.locator("#check-output .status")).to_contain_text("The library changed")
    expect(page.locator(".claim").first).not_to_contain_text("Grounding fact")


def test_teaching_and_marking_wrong_change_the_verdict_shown(visit, client):
    page = visit(client)
    verdict = check(page, "No visitor may bring quillets into the station.")
    expect(verdict).to_be_visible()
    expect(verdict).not_to_contain_text("proved")
    page.get_by_label("Teach a fact").fill("A quillet is a kind of animal.")
    page.get_by_role("button", name="Teach").click()
    expect(verdict).to_contain_text("Supported proved")
    page.locator(".abstract").get_by_role("button", name="Mark as wrong").click()
    expect(page.locator("#check-output .status")).to_contain_text("It was: Supported")
    page.get_by_label("Undo: No visitor").click()
    expect(verdict).to_contain_text("Supported proved")


def test_a_quiz_is_audited_and_its_report_downloaded(visit, client, station):
    page, gate = visit(client), threading.Event()
    client.service.auditing.start(gate.wait)
    try:
        page.get_by_label("Audit a quiz").check()
        page.get_by_label("Quiz with its answer key").set_input_files(station.quiz)
        page.get_by_role("button", name="Audit", exact=True).click()
        page.get_by_role("button", name="Stop").click()
        expect(page.get_by_text("The audit was stopped.")).to_be_visible()
        page.get_by_role("button", name="Audit", exact=True).click()
        expect(page.get_by_role("progressbar", name="Audit")).to_be_visible()
    finally:
        gate.set()
    expect(page.frame_locator("iframe").locator("#contradicted")).to_contain_text("How long is the sampling cable?")
    page.frame_locator("iframe").locator("a.supported").click()
    expect(page.frame_locator("iframe").locator("#supported:target")).to_be_in_viewport()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download the report").click()
    assert saved.value.suggested_filename == "quiz-audit.html"
    assert "The sampling cable is 2 km long." in saved.value.path().read_text()


def test_it_works_by_keyboard_alone_and_with_a_token(visit, serve):
    page = visit(serve("a-token-for-these-tests"), "#token=a-token-for-these-tests")
    expect(page.locator("#documents")).to_contain_text("safety.md")
    assert "token" not in page.url
    for key in ("Tab", "ArrowRight", "Tab"):
        page.keyboard.press(key)
    page.keyboard.type("The sampling cable is 3 km long.")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".result > .verdict")).to_contain_text("Refuted")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("dialog mark")).to_have_text("The sampling cable is 2 km long.")
    page.keyboard.press("Enter")
    expect(page.locator(".graph button.place")).to_be_focused()


def test_documents_file_names_and_claims_stay_text(visit, client):
    sentence = f"The gate has a sign that says {MARKUP} in red."
    client.post("/api/documents", params={"name": f"{MARKUP}.txt"}, content=sentence)
    client.post("/api/teach", json={"fact": f"A banner says `{MARKUP}` in blue."})
    page = visit(client)
    expect(page.locator("#documents")).to_contain_text(f"{MARKUP}.txt")
    expect(page.locator("#lessons")).to_contain_text(MARKUP)
    check(page, sentence)
    expect(page.locator(".result h2")).to_have_text(sentence)
    page.locator(".graph button.place", has_text=MARKUP).click()
    expect(page.locator("dialog mark")).to_have_text(sentence)
    assert page.locator("img").count() == 1
    assert page.evaluate("window.ran") is None
