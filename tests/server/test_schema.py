import shutil
import subprocess
import sysconfig

SCHEMATHESIS = shutil.which("schemathesis", path=sysconfig.get_path("scripts"))
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_made_up_requests_get_no_5xx_and_replies_that_fit_the_description(client, tmp_path):
    options = ["--checks", CHECKS, "--phases", "examples,coverage,fuzzing", "--max-examples", "10", "--seed", "1"]
    command = [SCHEMATHESIS, "run", f"{client.base_url}/openapi.json", *options, "--request-timeout", "120"]
    ran = subprocess.run([*command, "--suppress-health-check", "all"], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert f"Tested: {sum(map(len, client.get('/openapi.json').json()['paths'].values()))}" in ran.stdout
