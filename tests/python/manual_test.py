"""The examples in the manual and the docstrings, and what the package says of itself."""

import doctest
import inspect
import re
from pathlib import Path
from types import SimpleNamespace

import strata

ROOT = Path(__file__).resolve().parents[2]


def run_page(name):
    """Returns the names that its examples have defined."""
    page = (ROOT / "docs" / name).read_text().replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(page, {}, name, f"docs/{name}", 0)
    failed, tried = doctest.DocTestRunner().run(examples, clear_globs=False)
    assert tried > 5 and failed == 0
    return examples.globs


def test_the_manual_prints_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_page("recipes.md")
    names = run_page("python.md")
    lrx = SimpleNamespace(generator_names=["L", "R", "X"], central_state=[0, 1, 2, 3],
                          generators=[[1, 2, 3, 0], [3, 0, 1, 2], [1, 0, 2, 3]])
    assert names["from_cayleypy"](lrx).explore().layers == [1, 3, 5, 6, 5, 3, 1]


def test_everything_public_has_a_true_docstring():
    assert doctest.testmod(strata) == (0, 2)
    members = [getattr(strata, name) for name in strata.__all__]
    members += [member for name, member in vars(strata.Puzzle).items() if name[0] != "_"]
    assert all(inspect.getdoc(member) for member in members)


def test_the_stub_names_what_the_compiled_module_has():
    folder = Path(strata.__file__).parent
    compiled = {name for name in [*vars(strata._strata), *vars(strata._strata.Puzzle)]
                if name[0] != "_"}
    stubbed = set(re.findall(r"(?:def|class) (\w+)", (folder / "_strata.pyi").read_text()))
    assert stubbed | {"version"} == compiled
    assert (folder / "py.typed").exists()


def test_the_wheel_has_the_version_of_the_library():
    assert f'\nversion = "{strata.__version__}"\n' in (ROOT / "pyproject.toml").read_text()
