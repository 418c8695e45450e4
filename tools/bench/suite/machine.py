"""Says what the figures were measured on."""
import contextlib
import os
import platform
import re
import subprocess
from pathlib import Path


def first_line_of(*command: str) -> str:
    with contextlib.suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, text=True, check=True, timeout=10).stdout.split("\n")[0]
    return ""


def field_of(path: str, name: str) -> str:
    with contextlib.suppress(OSError):
        if found := re.search(rf'^{name}\s*[:=]\s*"?([^"\n]*)', Path(path).read_text(), re.MULTILINE):
            return found[1]
    return ""


def package(title: str, name: str) -> str:
    version = re.search(r"\d+(\.\d+)+", first_line_of("dpkg-query", "-W", "-f", "${Version}\n", name))
    return f"{title} {version[0]}" if version else ""


def processor_in(cpuinfo: str) -> str:
    """A hypervisor may give every generation one name, so the numbers that tell them apart follow it."""
    name, megahertz = field_of(cpuinfo, "model name"), field_of(cpuinfo, "cpu MHz")
    family, model = field_of(cpuinfo, "cpu family"), field_of(cpuinfo, "model")
    speed = f", {float(megahertz) / 1000:.1f} GHz" if megahertz and "GHz" not in name else ""
    return (name or platform.machine()) + (f" (family {family}, model {model}{speed})" if family and model else "")


def describe() -> str:
    processor = processor_in("/proc/cpuinfo")
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    flags = field_of("/proc/cpuinfo", "flags").split()
    cores = f"{len(os.sched_getaffinity(0))} {'virtual ' if 'hypervisor' in flags else ''}cores"
    software = [field_of("/etc/os-release", "PRETTY_NAME"), first_line_of(os.environ.get("CC", "cc"), "--version"),
                package("Mesa", "libgl1-mesa-dri"), package("Luanti", "minetest"),
                package("PostgreSQL", "libpq5")]
    return (f"Measured on {cores} of {processor}, with {'AVX2 and ' if 'avx2' in flags else ''}"
            f"{gigabytes:.0f} GB of memory.\nSoftware: {', '.join(filter(None, software))}.")
