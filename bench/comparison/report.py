"""Results as Markdown tables, and as a chart of the lead over twsearch."""

import math
from xml.sax.saxutils import escape

from comparison.timing import Contest


def figure(number: float) -> str:
    """Three significant digits, and no exponent."""
    return f"{number:,.{max(0, 2 - math.floor(math.log10(number)))}f}"


def duration(seconds: float) -> str:
    return f"{figure(seconds)} s" if seconds >= 1 else f"{figure(seconds * 1000)} ms"


def table(contests: list[Contest]) -> str:
    lines = ["| Work | Run | Median | Least | Ratio | Peak memory |", "|---|---|--:|--:|--:|--:|"]
    for contest in contests:
        first = contest.entrants[0]
        for entrant in contest.entrants:
            cells = [contest.name if entrant is first else "", entrant.title(),
                     duration(entrant.median()), duration(min(entrant.seconds)),
                     "" if entrant is first else figure(entrant.median() / first.median()),
                     f"{entrant.peak_bytes / 1e6:,.0f} MB" if entrant.peak_bytes else ""]
            lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"


def leads(contests: list[Contest]) -> list[tuple[str, float, float]]:
    """Each contest's name, and its lead on all threads and on one. Without twsearch, the lead is
    over the contest's last entrant."""
    contests = [each for each in contests if not each.is_over]
    rivalled = [each for each in contests if each.entrants[-1].name == "twsearch"]
    rows = []
    for contest in rivalled or [each for each in contests if len(each.entrants) > 1]:
        entrants = contest.entrants
        name = contest.name + ("" if rivalled else f", over {entrants[-1].name}")
        alone = entrants[1].median() if rivalled else math.inf
        rival = entrants[-1].median()
        rows.append((name, rival / entrants[0].median(), rival / alone))
    return rows


def chart(contests: list[Contest], threads: int) -> str:
    rows = leads(contests)
    left, span, top, pitch = 250, 420, 64, 34
    bottom = top + pitch * len(rows)
    decades = max([1, *(math.ceil(math.log10(lead)) for _, lead, _ in rows)])
    rivalled = any(alone for _, _, alone in rows)

    def x_of(ratio: float) -> float:
        return left + span * math.log10(max(ratio, 1)) / decades

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.1f}" y="{y}" {style}>{escape(words)}</text>'

    def bar(ratio: float, y: int, height: int, colour: str) -> str:
        return (f'<rect x="{left}" y="{y}" width="{x_of(ratio) - left:.1f}" height="{height}" '
                f'fill="{colour}"/>')

    parts = ['<rect width="100%" height="100%" fill="white"/>',
             text(16, 26, "Times faster" + " than twsearch" * rivalled,
                  'font-size="17" font-weight="bold"'),
             text(16, 46, f"Whole-process wall time on {threads} threads, logarithmic scale."
                  + " The pale bars are strata on one thread." * rivalled, 'fill="#555"')]
    for ratio in (10 ** decade for decade in range(decades + 1)):
        parts += [f'<path d="M{x_of(ratio):.1f} {top - 4}V{bottom}" stroke="#ddd"/>',
                  text(x_of(ratio), bottom + 18, f"{ratio:,}×", 'text-anchor="middle" fill="#555"')]
    for row, (name, lead, alone) in enumerate(rows):
        y = top + pitch * row
        parts += [text(left - 10, y + 15, name, 'text-anchor="end"'), bar(lead, y, 16, "#1f6fb2"),
                  bar(alone, y + 17, 7, "#a9cbe8"),
                  text(x_of(lead) + 6, y + 13, f"{figure(lead)}×", 'font-weight="bold"')]
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + span + 70}" '
            f'height="{bottom + 32}" font-family="sans-serif" font-size="13">\n'
            + "\n".join(parts) + "\n</svg>\n")
