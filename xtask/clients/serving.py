"""Starts the server over HTTP, on a loopback port of its own choosing."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def http_server(binary: Path, maps: Path) -> Iterator[str]:
    """Yields the endpoint's URL."""
    command = [str(binary), "serve", "--http", "--port=0", "--json", "--log=off", f"--maps-dir={maps}"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SC_")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        try:
            assert server.stdout
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()
