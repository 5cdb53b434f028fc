"""Check a saved result: that its proofs replay, and that they show what the result says."""

from typing import Any

from whyso.kernel.checker import MALFORMED, verify_proof
from whyso.kernel.sentence import RejectedError, require
from whyso.kernel.tokens import keys, tokenize
from whyso.kernel.verification import Verification


def verify(given: dict[str, Any]) -> Verification:
    """Replay a proof, or a result of `ask` or `check` as JSON, without any model. It never raises."""
    if not (isinstance(given, dict) and "proof" in given):
        return verify_proof(given)
    try:
        for part in (*given.get("claims", ()), *given.get("options", ())):
            if part["grade"]:
                _check_finding(part, f"{part.get('label') or part['claim']!r}: ")
        verification = _check_finding(given, "")
        if "question" in given:
            _check_answer(given)
        return verification
    except RejectedError as error:
        return Verification("rejected", str(error))
    except MALFORMED as error:
        return Verification("rejected", f"the result is malformed: {error!r}")


def _check_finding(finding: dict[str, Any], where: str) -> Verification:
    proof = finding["proof"]
    require(proof is not None, f"{where}there is no proof")
    verification = verify_proof(proof)
    require(verification, where + verification.reason)
    status = verification.status
    require(finding["grade"] == status, f"{where}the grade is {status}, not {finding['grade']}")
    if "claim" in finding:
        about = keys(tokenize(finding["claim"])) == keys(tokenize(proof["hypothesis"]))
        require(about or "claims" not in finding or _is_only_claim(finding), f"{where}the proof is of another claim")
        require(finding["verdict"] == proof["verdict"], f"{where}the proof shows {proof['verdict']}")
    return verification


def _is_only_claim(result: dict[str, Any]) -> bool:
    """A text of one claim is checked as that claim, which may be the text without its markup or list number."""
    claims = result["claims"]
    return len(claims) == 1 and claims[0]["proof"] == result["proof"] and claims[0]["claim"] in result["claim"]


def _check_answer(result: dict[str, Any]) -> None:
    """How a question and an option are put as a statement is no rule of the kernel, but the proof must be that of the
    option named."""
    owners = [option for option in result["options"] if option["proof"] == result["proof"]]
    if result["verdict"] == "answered" and owners:
        named = [option for option in owners if result["answer"] in (option["label"], option["text"])]
        supported = [option for option in owners if option["verdict"] == "supported"]
        require(named and (not supported or named[0] in supported), "the proof is that of another option")
