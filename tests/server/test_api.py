import io
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from openpyxl import load_workbook

from whyso.server.limits import BATCH_ROWS, KEPT_AUDITS

ACETONE = {"question": "Where is acetone stored?", "options": ["in the fridge", "in the yellow cabinet"]}
DOGS = "No visitor may bring dogs into the station."


@pytest.fixture
def printed(station, whyso):
    return lambda *arguments: whyso(*arguments, "--library", station.library, "--json").rows()


def verdict(client, claim):
    return client.post("/api/check", json={"claim": claim}).json()["verdict"]


def ended(client, audit):
    while (status := client.get(f"/api/audits/{audit['id']}").json())["state"] == "running":
        time.sleep(0.02)
    return status


def test_results_are_those_of_the_command_line(client, printed):
    answer = client.post("/api/ask", json=ACETONE).json()
    assert answer["answer"] == "B"
    assert [answer] == printed("ask", ACETONE["question"], "-o", "in the fridge", "-o", "in the yellow cabinet")
    checked = client.post("/api/check", json={"claim": DOGS, "avoid": ["animals"]}).json()
    assert not any("animals" in quoted["quote"] for quoted in checked["evidence"])
    assert [checked] == printed("check", DOGS, "--avoid", "animals")


def test_a_batch_keeps_its_order_and_goes_on_after_a_bad_row(client, printed, tmp_path):
    rows = [{"id": 1, "claim": DOGS}, {"id": "\ud800", "claim": 7}, {"id": 3, **ACETONE}]
    body = json.dumps({"rows": rows})
    first, bad, last = client.post("/api/batch", content=body, headers={"Content-Type": "application/json"}).json()
    (tmp_path / "claims.jsonl").write_text(json.dumps(rows[0]))
    assert [first] == printed("check", "--file", tmp_path / "claims.jsonl")
    assert bad["id"] == "\ud800" and "item 2" in bad["error"]
    assert (last["id"], last["answer"]) == (3, "B")
    assert client.post("/api/batch", json={"rows": []}).json() == []


def test_clients_at_once_get_the_same_answer_while_documents_arrive(client):
    def ask(_):
        return client.post("/api/check", json={"claim": DOGS, "only": ["safety.md"]}).json()

    with ThreadPoolExecutor(8) as clients:
        answers = clients.map(ask, range(16))
        for number in range(3):
            assert client.post(f"/api/documents?name={number}.md", content="Soup is served at noon.").is_success
        assert list(answers) == [ask(0)] * 16


def test_verify_replays_a_result_or_its_proof_and_rejects_a_forgery(client):
    result = client.post("/api/check", json={"claim": DOGS}).json()
    forged = result["proof"] | {"hypothesis": "No visitor may bring food into the station."}
    bodies = (result, result["proof"], forged, result | {"verdict": "refuted"}, {})
    statuses = [client.post("/api/verify", json=body).json()["status"] for body in bodies]
    assert statuses == ["proved", "proved", "rejected", "rejected", "rejected"]


def test_half_a_character_in_the_evidence_is_not_a_server_error(client):
    body = json.dumps({"claim": "Fish swim.", "evidence": "Fish \ud800 swim."})
    assert client.post("/api/check", content=body, headers={"Content-Type": "application/json"}).is_success


def test_documents_are_uploaded_read_and_removed(serve):
    client, text = serve(empty=True), "# Café\r\n\r\nThe café opens at nine.\r\n"
    assert client.post("/api/check", json={"claim": DOGS}).status_code == 409
    assert client.post("/api/documents?name=café.md", content=text).json()["added"] == ["café.md"]
    assert client.get("/api/documents").json() == [{"source": "café.md", "facts": 1}]
    (found,) = client.post("/api/search", json={"text": "opening hours"}).json()
    stored = client.get("/api/documents/text?source=café.md").json()["text"]
    assert stored[found["start"] : found["end"]] == "The café opens at nine."
    assert client.delete("/api/documents?source=café.md").json()["removed"] == ["café.md"]
    assert client.get("/api/documents").json() == []


def test_lessons_change_the_verdict_and_can_be_undone(client):
    claim = "No visitor may bring quillets into the station."
    lesson = client.post("/api/teach", json={"fact": "A quillet is a kind of animal."}).json()
    assert client.post("/api/check", json={"claim": claim}).json()["grade"] == "proved"
    wrong = client.post("/api/teach", json={"wrong": "No visitor may bring animals into the station."}).json()
    assert verdict(client, claim) != "supported"
    assert client.delete(f"/api/lessons/{wrong['id']}").json() == wrong
    assert verdict(client, claim) == "supported"
    assert client.get("/api/lessons").json() == [lesson]
    assert client.delete(f"/api/lessons/{wrong['id']}").status_code == 404


def test_a_newer_document_supersedes_an_older(client):
    client.post("/api/documents?name=new.md", content="The sampling cable is 3 km long.")
    assert verdict(client, "The sampling cable is 3 km long.") == "conflicting"
    assert client.post("/api/teach", json={"supersedes": ["new.md", "safety.md"]}).is_success
    assert verdict(client, "The sampling cable is 3 km long.") == "supported"


def test_an_audit_runs_in_the_background_and_has_three_reports(client, station):
    gate = threading.Event()
    client.service.auditing.start(gate.wait)
    audit = client.post("/api/audits?name=quiz.gift", content=station.quiz.read_bytes()).json()
    report = f"/api/audits/{audit['id']}/report"
    early = client.get(report)
    gate.set()
    assert (audit["progress"]["step"], early.status_code) == ("Waiting", 409)
    counts = ended(client, audit)["counts"]
    assert (counts["contradicted"], counts["supported"]) == (1, 1)
    assert "How long is the sampling cable?" in client.get(report).text
    assert client.get(report, params={"format": "json"}).json()["counts"] == counts
    assert load_workbook(io.BytesIO(client.get(report, params={"format": "xlsx"}).content))["Questions"].max_row == 3
    assert client.delete(f"/api/audits/{audit['id']}").status_code == 204
    assert client.get(report).status_code == 404


def test_a_failed_audit_says_why_and_only_the_last_few_are_kept(serve, station):
    client, quiz = serve(empty=True), station.quiz.read_bytes()
    audits = [
        ended(client, client.post("/api/audits?name=q.gift", content=quiz).json()) for _ in range(KEPT_AUDITS + 1)
    ]
    assert "does not exist" in audits[0]["error"]
    statuses = [client.get(f"/api/audits/{audit['id']}").status_code for audit in audits]
    assert statuses == [404] + [200] * KEPT_AUDITS


@pytest.mark.parametrize(
    ("path", "body", "status", "words"),
    [
        ("/api/ask", {"json": {"question": "Why?", "option": ["a"]}}, 422, "body.option"),
        ("/api/ask", {"json": {"question": " "}}, 422, "empty"),
        ("/api/check", {"json": {"claim": DOGS, "threshold": 2}}, 422, "threshold"),
        ("/api/check", {"data": {"claim": DOGS}}, 415, "Content-Type"),
        ("/api/batch", {"json": {"rows": [{}] * (BATCH_ROWS + 1)}}, 422, str(BATCH_ROWS)),
        ("/api/teach", {"json": {"fact": DOGS, "wrong": DOGS}}, 422, "Give one"),
        ("/api/documents?name=a.exe", {"content": "MZ"}, 422, "not in a format"),
        ("/api/documents?name=a.pdf", {"content": "not a PDF"}, 422, "damaged"),
        ("/api/documents?name=a.md", {"files": {"file": b"Soup is hot."}}, 415, "--data-binary"),
        ("/api/audits?name=quiz.txt", {"content": "Why is the sky blue?"}, 422, "no answer key"),
    ],
)
def test_bad_requests_are_told_the_cause(client, path, body, status, words):
    reply = client.post(path, **body)
    assert reply.status_code == status
    assert words in reply.json()["error"]
