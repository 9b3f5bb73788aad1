import subprocess
import sys
from pathlib import Path

ENTRY = Path(__file__).parents[2] / "packaging" / "entry.py"


def test_the_self_check_passes_from_source():
    checked = subprocess.run([sys.executable, ENTRY, "--self-check"], capture_output=True, text=True, check=False)
    assert (checked.returncode, checked.stdout.count("ok  ")) == (0, 11), checked.stdout
