"""`make bench`: run each `bench_*.py` here in a process of its own, or only those named."""

import os
import subprocess
import sys
from pathlib import Path

known = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
chosen = sys.argv[1:] or known
if unknown := set(chosen) - set(known):
    sys.exit(f"no such benchmark: {', '.join(sorted(unknown))}. There are: {', '.join(known)}")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as at the table, whatever is imported first
missed = []
for name in chosen:
    print(f"\n== {name} ==", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.bench_{name}"]).returncode:
        missed.append(name)
sys.exit(f"\nA target was missed in: {', '.join(missed)}" if missed else 0)
