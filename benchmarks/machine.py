"""Describes the machine that a benchmark runs on."""

import platform
from pathlib import Path

import psutil


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    name = next((line.partition(": ")[2] for line in lines if line.startswith("model name")), platform.machine())
    flags = next((line.split() for line in lines if line.startswith("flags")), [])
    name += " with AVX-512" if "avx512f" in flags else " with AVX2" if "avx2" in flags else ""
    return f"{name}, {psutil.cpu_count()} cores, {psutil.virtual_memory().total >> 30} GB"
