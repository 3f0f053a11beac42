"""The long chaos run: `python scripts/chaos.py`. It exits with 1 if anything was lost, doubled or in dispute."""

import argparse
import resource
import sys
import tempfile
from pathlib import Path

import uvloop

from tests.chaos.run import Plan, Run

parser = argparse.ArgumentParser(description=__doc__)
for name, default in {"seed": 1, "tables": 200, "commands": 100_000, "node-kills": 20, "redis-kills": 5}.items():
    parser.add_argument(f"--{name}", type=int, default=default, help=f"default: {default}")
parser.add_argument("--retry-with-new-id", action="store_true", help="make the mistake that the checker has to catch")
plan = Plan(**vars(parser.parse_args()))

# Each client takes four sockets, with its cable.
soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 20 * plan.tables + 1000)), hard))
with tempfile.TemporaryDirectory() as folder:
    report = uvloop.run(Run(plan, Path(folder), lambda text: print(text, flush=True)).go())

findings = report.findings
print(*findings.details[:20], f"Seed {plan.seed}, {plan.tables} tables, {report.seconds:.0f} seconds of play", sep="\n")
for name, count in report.counts.items():
    print(f"{count:>8} {name}")
for name in ("lost", "doubled", "wrong_states", "disagreeing_clients"):
    print(f"{getattr(findings, name):>8} {name.replace('_', ' ')}")
sys.exit(not findings.clean or report.counts["tracebacks"] > 0)
