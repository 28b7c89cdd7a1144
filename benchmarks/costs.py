"""Compares what `synsem run --estimate` expected with what the run then cost, for docs/performance.md.

    python benchmarks/costs.py results/table1.tsv --config corpus=wiki17.txt.xz

Run it in an empty folder, with the arguments that you would give `synsem run`.
"""

import io
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
from machine import hardware


def measured() -> pd.DataFrame:
    """Processor time, peak memory and the size of the outputs that are left, by rule."""
    jobs = {}
    for path in Path("results/provenance").rglob("*.json"):
        record = json.loads(path.read_text(encoding="utf-8"))
        files = [file for output in map(Path, record["outputs"]) for file in [output, *output.rglob("*")]]
        disk = sum(file.stat().st_size for file in files if file.is_file())
        jobs[record["outputs"][0]] = record["use"] | {"disk_gb": disk / 1e9}
    rules = pd.DataFrame(jobs.values()).groupby("rule")
    costs = rules[["processor_seconds", "disk_gb"]].sum().assign(memory_gb=rules["peak_mb"].max() / 1000)
    costs.loc["total"] = costs.sum().to_dict() | {"memory_gb": costs["memory_gb"].max()}
    return costs


def main() -> None:
    command = [sys.executable, "-m", "synsem", "run", *sys.argv[1:]]
    table = subprocess.run([*command, "--estimate"], stdout=subprocess.PIPE, text=True, check=True).stdout
    expected = pd.read_csv(io.StringIO(table), sep="\t", index_col="stage")
    expected["processor_seconds"] = 3600 * expected["processor_hours"]
    subprocess.run(command, check=True)
    real = measured()
    print(f"{hardware()}. Each cell has the estimate, and then the measured figure.\n")
    print("| Stage | Jobs | Processor seconds | Memory, GB | Disk, GB |\n|---|--:|--:|--:|--:|")
    for stage, row in expected.drop("download", errors="ignore").iterrows():  # a download leaves no record
        columns = (("processor_seconds", 0), ("memory_gb", 2), ("disk_gb", 2))
        cells = [f"{row[name]:.{places}f} / {real.at[stage, name]:.{places}f}" for name, places in columns]
        print(f"| {stage} | {row['jobs']:.0f} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
