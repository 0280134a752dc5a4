"""Runs every console block of the manual. A line of `...` in its output matches any lines."""

import os
import re
import shutil
import subprocess

from harness import PATIENCE, ROOT, STRATA, CommandTest

PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    """Each command, which may go on after a backslash, and what it should print."""
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            yield re.split(r"(?<!\\)\n", example, maxsplit=1)


def pattern_of(output):
    return "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + " *\n"
                   for line in output.splitlines())


class Docs(CommandTest):
    def stand_in_for_the_checkout(self, name):
        """Examples may write files, and their tools/run must not start another build."""
        folder = self.folder / name
        shutil.copytree(ROOT / "examples", folder / "examples")
        (folder / "tools").mkdir()
        (folder / "tools/run").symlink_to(STRATA)
        return folder

    def test_commands_print_what_the_manual_says(self):
        environment = os.environ | {"PATH": f"{STRATA.parent}:{os.environ['PATH']}"}
        commands = 0
        for page in PAGES:
            folder = self.stand_in_for_the_checkout(page.stem)
            for command, output in examples(page):
                commands += 1
                printed = subprocess.run(
                    ["bash", "-c", command], cwd=folder, env=environment, input="",
                    encoding="utf-8", stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                    timeout=PATIENCE).stdout
                with self.subTest(page=page.name, command=command):
                    if not re.fullmatch(pattern_of(output), printed):
                        self.fail(f"it printed:\n{printed}\nbut the page says:\n{output}")
        self.assertGreater(commands, 0)

    def test_links_lead_to_files(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)", page.read_text()):
                with self.subTest(page=page.name, target=target):
                    self.assertTrue((page.parent / target).exists())
