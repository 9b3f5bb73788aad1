"""What the machine that runs the models can carry."""

import platform
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass

import psutil

# Of an Apple processor's shared memory, the part that its GPU may use.
_APPLE_GPU_SHARE = 0.66


@dataclass(frozen=True)
class Machine:
    memory_gb: float
    cores: int
    gpu_gb: float
    writes_gb: float | None = None
    """Gigabytes of weights that it gets through in a second of writing, once a model has been timed."""


def look() -> Machine:
    memory_gb = psutil.virtual_memory().total / 2**30
    is_apple = sys.platform == "darwin" and platform.machine() == "arm64"
    return Machine(
        memory_gb, psutil.cpu_count(logical=False) or 2, memory_gb * _APPLE_GPU_SHARE if is_apple else _nvidia_gb()
    )


def _nvidia_gb() -> float:
    """Another maker's GPU goes unseen until a model has been timed on it."""
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        if program := shutil.which("nvidia-smi"):
            query = [program, "--query-gpu=memory.total", "--format=csv,noheader,nounits"]
            hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)
            listed = subprocess.run(query, capture_output=True, text=True, timeout=5, check=True, creationflags=hidden)
            return sum(map(float, listed.stdout.split())) / 1024
    return 0
