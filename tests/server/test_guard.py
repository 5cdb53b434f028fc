import pytest

from whyso.errors import InputError
from whyso.server.guard import token_for

TOKEN = "a-token-for-these-tests"


def statuses(client, header, values):
    return {client.get("/api/documents", headers={header: value}).status_code for value in values}


def test_only_loopback_names_are_taken_as_the_host(client):
    assert statuses(client, "Host", ["localhost", "LOCALHOST:9", "127.0.0.1:8000", "[::1]:8000"]) == {200}
    foreign = ["other.example", "localhost.other.example", "127.0.0.1.example", "localhost@other.example", "[::"]
    assert statuses(client, "Host", foreign) == {403}


def test_pages_of_other_origins_are_refused(client):
    assert statuses(client, "Origin", [str(client.base_url)]) == {200}
    assert statuses(client, "Origin", ["http://other.example", "null", "http://127.0.0.1:1", ""]) == {403}
    assert statuses(client, "Sec-Fetch-Site", ["cross-site", "same-site"]) == {403}
    assert client.get("/", headers={"Sec-Fetch-Site": "cross-site"}).is_success


def test_any_address_but_loopback_gets_a_token():
    assert [token_for(address, None) for address in ("127.0.0.1", "::1")] == [None, None]
    made = {token_for(address, given) for address in ("0.0.0.0", "::", "192.0.2.1") for given in (None, "")}
    assert len(made) == 6 and all(len(token) >= 32 for token in made)
    assert token_for("127.0.0.1", TOKEN) == TOKEN
    with pytest.raises(InputError, match="16 or more"):
        token_for("0.0.0.0", "secret")


def test_with_a_token_only_the_empty_page_is_public(serve):
    client = serve(TOKEN)
    described = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path, methods in described.items() for method in methods]
    for method, path in [*routes, ("GET", "/view/documents"), ("GET", "/view/source?source=safety.md")]:
        assert client.request(method, path).status_code == 401, path
    assert statuses(client, "Authorization", ["Bearer", f"Bearer {TOKEN}x", f"Basic {TOKEN}", b"Bearer \xe9"]) == {401}
    allowed = {"Authorization": f"Bearer {TOKEN}", "Host": "whyso.example"}
    assert client.get("/api/documents", headers=allowed).is_success
    assert client.get("/api/documents", headers=allowed | {"Origin": "http://other.example"}).status_code == 403
    page = client.get("/")
    assert page.is_success and "safety.md" not in page.text and TOKEN not in page.text


def test_no_reply_tells_whether_a_path_exists(client, tmp_path):
    (tmp_path / "here").mkdir()
    (tmp_path / "here" / "pay.md").write_text("The director earns 900 euros.")
    # A link to the folder of an added file would name that file, if the server followed it.
    client.service.library.add(tmp_path / "here")
    (tmp_path / "link").symlink_to(tmp_path / "here")

    def replies(folder):
        path = f"{tmp_path}/{folder}/pay.md"
        found = [
            client.delete("/api/documents", params={"source": path}),
            client.get("/api/documents/text", params={"source": path}),
            client.get("/view/source", params={"source": path}),
            client.post("/api/teach", json={"supersedes": ["safety.md", path]}),
            client.post("/api/documents", params={"name": path}),
            client.post("/api/audits", params={"name": path}),
        ]
        return [(reply.status_code, reply.text.replace(f"/{folder}/", "")) for reply in found]

    assert replies("link") == replies("none")
    assert [status for status, _ in replies("link")] == [404, 404, 404, 404, 422, 422]
    assert client.delete("/api/documents", params={"source": "/"}).status_code == 404
    assert len(client.get("/api/documents").json()) == 2


def test_an_empty_upload_does_not_read_the_file_of_that_name(client, station, monkeypatch):
    monkeypatch.chdir(station.quiz.parent)
    assert "holds no questions" in client.post("/api/audits?name=quiz.gift").json()["error"]
    client.post("/api/documents?name=safety.md")
    assert client.get("/api/documents/text?source=safety.md").json()["text"] == ""


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["Content-Security-Policy"]
    for path in ("/docs", "/redoc", "/assets/%2e%2e%2fapp.py", "/assets/page.html"):
        assert client.get(path).status_code == 404
