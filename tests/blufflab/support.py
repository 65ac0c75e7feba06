import json
import subprocess
import sys


def blufflab(*arguments):
    command = [sys.executable, "-m", "blufflab", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)


def summary(data, *options):
    return json.loads(blufflab("summary", "--json", "--data", data, *options).stdout)


def refusal(*arguments):
    result = blufflab(*arguments)
    assert result.returncode
    assert "Traceback" not in result.stderr
    return result.stderr
