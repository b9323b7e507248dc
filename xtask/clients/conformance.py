"""Has the MCP Inspector and the MCP conformance suite judge the server, in both protocol eras.

    npm install --prefix DIR @modelcontextprotocol/inspector@2.12.0 @modelcontextprotocol/conformance@0.2.0-alpha.12
    PATH=DIR/node_modules/.bin:$PATH python xtask/clients/conformance.py target/release/star-edit

Both need Node 22. The suite's other scenarios call tools, prompts and resources that only a test server has.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from serving import http_server

IN_BOTH_ERAS = ["tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"]
SCENARIOS = {
    "2025-11-25": ["server-initialize", "ping", *IN_BOTH_ERAS],
    "2026-07-28": [
        "server-stateless",
        "caching",
        "http-header-validation",
        "sep-2164-resource-not-found",
        *IN_BOTH_ERAS,
    ],
}
EXPECTED_FAILURES = Path(__file__).with_name("expected-failures.yml")


def run(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, check=False, stdin=subprocess.DEVNULL)


def report(name: str, passed: bool, summary: str, outcome: subprocess.CompletedProcess[str]) -> bool:
    print(f"{'ok' if passed else 'FAILED':7}{name}: {summary}")
    if not passed:
        print(outcome.stdout[-8000:], outcome.stderr)
    return passed


def inspect(binary: Path, maps: Path, era: str) -> bool:
    """The Inspector fails only on errors. A warning about a schema fails this check too."""
    server = ["mcp-inspector", "--cli", str(binary), "-e", f"SC_MAPS_DIR={maps}", "--protocol-era", era]
    outcome = run([*server, "--method", "tools/list", "--strict"])
    tools = json.loads(outcome.stdout)["tools"] if outcome.returncode == 0 else []
    return report(f"inspector {era}", bool(tools) and not outcome.stderr.strip(), f"{len(tools)} tools", outcome)


def conform(url: str, version: str, scenario: str) -> bool:
    suite = ["conformance", "server", "--url", url, "--expected-failures", str(EXPECTED_FAILURES)]
    outcome = run([*suite, "--spec-version", version, "--scenario", scenario])
    summary = next((line for line in outcome.stdout.splitlines() if line.startswith("Passed:")), "")
    ran = bool(summary) and not summary.startswith("Passed: 0/")
    return report(f"{version} {scenario}", ran and outcome.returncode == 0, summary, outcome)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as maps, http_server(binary, Path(maps)) as url:
        passed = [inspect(binary, Path(maps), era) for era in ("legacy", "modern")]
        passed += [conform(url, version, name) for version, names in SCENARIOS.items() for name in names]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
