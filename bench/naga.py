"""naga.py FILE: the least CPU time, in seconds, that naga takes to parse and validate the file, through wgpu.
What an empty module takes is subtracted, since that is Python's and wgpu's."""

import importlib
import sys
import time
from pathlib import Path

ROUNDS = 5
RUNS_PER_ROUND = 100


def main() -> None:
    device = importlib.import_module("wgpu").gpu.request_adapter_sync().request_device_sync()

    def round_seconds(code: str) -> float:
        start = time.process_time()
        for _ in range(RUNS_PER_ROUND):
            device.create_shader_module(code=code)
        return (time.process_time() - start) / RUNS_PER_ROUND

    source = Path(sys.argv[1]).read_text(encoding="utf-8")
    whole, empty = (min(round_seconds(code) for _ in range(ROUNDS)) for code in (source, "// empty"))
    print(f"{whole - empty:.9f}")


if __name__ == "__main__":
    main()
