"""`snakemake --logger synsem` shows one line for each stage, and any warnings and errors.

Snakemake finds a logger plugin by the name of its package. It keeps the full log in .snakemake/log.
"""

import json
import logging
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Optional

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from snakemake_interface_logger_plugins.settings import LogHandlerSettingsBase


@dataclass
class LogHandlerSettings(LogHandlerSettingsBase):
    jobs: Optional[Path] = field(  # noqa: UP045  Snakemake cannot make a flag from `Path | None`
        default=None, metadata={"help": "Add each job's rule and resources to this file as JSON, and show no stages."}
    )


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = False
    has_filter = True
    has_formatter = False
    needs_rulegraph = False
    settings: LogHandlerSettings

    def __post_init__(self) -> None:
        self.job_counts: dict[str, int] = {}
        self.started: set[str] = set()

    def emit(self, record: Any) -> None:
        event = getattr(record, "event", None)
        if record.levelno >= logging.WARNING:
            print(self.format(record), file=sys.stderr)
        elif str(record.msg).startswith("Nothing to be done"):
            print("Nothing to be done: the results are up to date.", flush=True)
        elif event == LogEvent.RUN_INFO:
            self.job_counts = {rule: count for rule, count in record.stats.items() if rule != "total"}
        elif event == LogEvent.JOB_INFO and self.settings.jobs:
            with open(self.settings.jobs, "a", encoding="utf-8") as file:
                print(json.dumps([record.rule_name, dict(record.resources.items())], default=str), file=file)
        elif event == LogEvent.JOB_INFO and record.rule_name not in self.started:
            self.show_stage(record.rule_name)

    def show_stage(self, rule: str) -> None:
        self.started.add(rule)
        jobs = self.job_counts.get(rule, 1)
        count = f" ({jobs} jobs)" if jobs > 1 else ""
        print(f"[{len(self.started)}/{len(self.job_counts)}] {rule}{count}", flush=True)
