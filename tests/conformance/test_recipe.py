"""The script on the check page, as it stands there."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conformance.designs import LIBRARY, LIBRARY_MISTAKES

PAGE = Path(__file__).parents[2] / "docs" / "check.md"
MAIN = """
import json, sys
vector = json.load(sys.stdin)
run = boost(vector["X"], vector["y"], vector["vector"]["max_rounds"])
print(json.dumps(run | {"format": 1, "vector": vector["vector"]["id"]}))
"""


@pytest.mark.parametrize(
    ("source", "status"),
    [
        (LIBRARY + MAIN, 0),
        (LIBRARY_MISTAKES["sorting as text"] + MAIN, 1),
        (LIBRARY + MAIN.replace('"vector": vector["vector"]["id"]', ""), 1),
    ],
    ids=["right", "wrong", "without the id"],
)
def test_the_ci_recipe_passes_only_a_right_port_that_names_each_vector(source, status, tmp_path):
    (script,) = re.findall("^set -e.*?(?=```)", PAGE.read_text("utf-8"), re.S | re.M)
    program = tmp_path / "my-port"
    program.write_text(f"#!/usr/bin/env python\n{source}", "utf-8")
    program.chmod(0o755)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment = os.environ | {"PATH": path, "TMPDIR": str(tmp_path)}
    assert subprocess.run(["sh", "-c", script], cwd=tmp_path, env=environment).returncode == status
