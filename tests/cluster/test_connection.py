"""What goes wrong before Ray is imported."""

import socket

import pytest

from whyso.cluster import connection


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.setattr(connection, "find_spec", lambda name: True)


@pytest.fixture
def commands(handbook):
    docs, examples = ("--docs", handbook), handbook.parent
    return [
        ("add", handbook),
        ("ask", "--file", examples / "quiz.gift", *docs),
        ("audit", examples / "quiz.gift", *docs),
    ]


def test_without_the_extra(whyso, commands, monkeypatch):
    monkeypatch.setattr(connection, "find_spec", lambda name: None)
    for command in commands:
        assert "pip install '.[ray]'" in whyso(*command, "--ray", "auto").err


@pytest.mark.parametrize("address", ["", "local", "head", "head:0", "head:99999", "ray://head:10001", "a b:1"])
def test_what_is_not_an_address(whyso, installed, handbook, address):
    refused = whyso("add", handbook, "--ray", address)
    assert refused.status == 2 and "is not the address of a Ray cluster" in refused.err


def test_a_closed_port(whyso, installed, commands, home):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        for command in commands:
            refused = whyso(*command, "--ray", address)
            assert refused.status == 2 and f"No Ray cluster answers at {address}" in refused.err
    assert list(home.iterdir()) == []


def test_one_question_needs_no_cluster(whyso):
    assert "Give --file" in whyso("check", "Owls hunt.", "--ray", "auto").err
