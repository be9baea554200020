"""pyproject.toml beside what the source imports, and the machines that it must install on."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
# uvicorn loads the first, and `distributed` is a part of the second.
LOADED_BY_OTHERS = {"uvloop", "dask"}


def by_name(lines):
    requirements = (Requirement(line) for line in lines if not line.startswith("#"))
    return {canonicalize_name(each.name): each for each in requirements}


FOR_USERS = by_name(
    PROJECT["dependencies"] + [line for name in EXTRAS.keys() - {"dev"} for line in EXTRAS[name]]
)


def modules_imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module


def test_the_source_imports_just_what_is_declared():
    modules = (name for file in ROOT.glob("src/**/*.py") for name in modules_imported_by(file))
    outside = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names - {"chaguan"}
    providers = packages_distributions()
    imported = {canonicalize_name(providers[name][0]) for name in outside}
    assert imported == FOR_USERS.keys() - LOADED_BY_OTHERS


@pytest.mark.parametrize("name", sorted(FOR_USERS))
def test_each_has_a_lower_bound_that_its_pin_meets(name):
    pins = by_name((ROOT / "pins.txt").read_text(encoding="utf-8").splitlines())
    (pin,) = pins[name].specifier
    bounds = FOR_USERS[name].specifier
    assert ">=" in {bound.operator for bound in bounds}
    assert pin.version in bounds


@pytest.mark.parametrize(
    ("platform", "machine", "left_out"),
    [
        ("linux", "x86_64", set()),
        ("linux", "aarch64", set()),
        ("darwin", "arm64", set()),
        ("win32", "AMD64", {"uvloop"}),
        ("darwin", "x86_64", {"numba"}),
        ("linux", "armv7l", {"numba", "uvloop"}),
        ("linux", "armv6l", {"numba", "uvloop"}),
    ],
)
def test_a_machine_is_not_asked_for_what_has_no_build_there(platform, machine, left_out):
    there = {"sys_platform": platform, "platform_machine": machine}
    markers = {name: each.marker for name, each in FOR_USERS.items() if each.marker}
    assert {name for name, marker in markers.items() if not marker.evaluate(there)} == left_out
