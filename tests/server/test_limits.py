import threading
from concurrent.futures import CancelledError

import pytest

from whyso.progress import track
from whyso.server.limits import BODY_BYTES, BODY_BYTES_AT, QUEUED_JOBS, QUEUED_QUESTIONS
from whyso.server.work import Progress, Queue

JSON = {"Content-Type": "application/json"}


def test_a_large_body_is_refused_whether_or_not_it_states_its_length(client):
    body = b" " * BODY_BYTES + b"{}"
    for content in (body, iter([body[:1000], body[1000:]])):
        reply = client.post("/api/verify", content=content, headers=JSON)
        assert reply.status_code == 413 and "2 MB" in reply.json()["error"]
    assert client.post("/api/verify", content=body[2:], headers=JSON).is_success


def test_uploads_have_a_limit_of_their_own(client, monkeypatch):
    monkeypatch.setitem(BODY_BYTES_AT, "/api/documents", 100)
    assert client.post("/api/documents?name=a.md", content=b" " * 100).is_success
    assert client.post("/api/documents?name=a.md", content=b" " * 101).status_code == 413


@pytest.mark.parametrize(
    ("queue", "places", "path", "body"),
    [
        ("questions", QUEUED_QUESTIONS, "/api/verify", "{}"),
        ("batches", QUEUED_JOBS, "/api/batch", '{"rows": []}'),
        ("changes", QUEUED_JOBS, "/api/documents?name=a.md", "Soup is hot."),
        ("auditing", QUEUED_JOBS, "/api/audits?name=a.gift", "Soup is hot. {T}"),
    ],
)
def test_a_full_queue_answers_503_until_it_has_room(client, queue, places, path, body):
    gate = threading.Event()
    jobs = [getattr(client.service, queue).start(gate.wait) for _ in range(places)]
    refused, listed = client.post(path, content=body, headers=JSON), client.get("/api/documents")
    gate.set()
    assert (refused.status_code, refused.headers["Retry-After"]) == (503, "2")
    assert listed.is_success
    assert all(job.future.result() for job in jobs)
    assert client.post(path, content=body, headers=JSON).is_success


def test_a_job_tells_how_far_it_is_and_can_be_stopped():
    reached, gate, counted = threading.Event(), threading.Event(), []

    def count():
        for number in track(range(10), "Counting", 10):
            counted.append(number)
            if number == 3:
                reached.set()
                gate.wait()

    queue = Queue("counts", threads=1, places=2)
    running, waiting = queue.start(count), queue.start(count)
    reached.wait()
    queue.stop()
    gate.set()
    with pytest.raises(CancelledError):
        running.future.result()
    assert (running.progress, counted) == (Progress("Counting", 3, 10), [0, 1, 2, 3])
    assert waiting.future.cancelled()
