"""Findings and the live view, as the terminal shows them."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping

from rich.console import Console, Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from controller.tools.doctor.findings import Finding, counted
from controller.tools.doctor.live import LiveView

_STYLES = {"ok": "green", "skipped": "dim", "warning": "yellow", "failed": "bold red"}


def print_findings(findings: Iterable[Finding]) -> list[Finding]:
    """Each as it comes, since some take seconds and some ask questions."""
    console = Console(highlight=False, soft_wrap=True)
    printed = []
    for finding in findings:
        printed.append(finding)
        verdict = (f"{finding.verdict:8}", _STYLES[finding.verdict])
        console.print(Text.assemble(verdict, (finding.part, "bold"), f": {finding.seen}"))
        if finding.fix:
            console.print(Text(f"{'':8}{finding.fix}"))
    tally = Counter(finding.verdict for finding in printed)
    console.print(
        f"\n{tally['ok']} ok, {counted(tally['warning'], 'warning')}, {tally['failed']} failed, "
        f"{tally['skipped']} skipped"
    )
    return printed


def show_live(
    live_views: Iterable[LiveView], places: Mapping[str, str], seconds: float | None
) -> None:
    """Until Ctrl-C, or for `seconds`. In a pipe, only the last picture is printed."""
    began = None
    console = Console()
    try:
        with Live(console=console, auto_refresh=False) as screen:
            for view in live_views:
                screen.update(_draw(view, places), refresh=True)
                began = began or time.monotonic()
                if seconds is not None and time.monotonic() - began >= seconds:
                    return
    finally:
        # Rich ends its last line only on a terminal.
        if began and not console.is_terminal:
            console.line()


def _draw(view: LiveView, places: Mapping[str, str]) -> Group:
    table = Table("antenna", "place", "tags", "missed", "also heard by", box=None, pad_edge=False)
    for row in view.rows:
        place = places.get(row.antenna, "-")
        cells = (row.antenna, place, row.tags, row.misses, ", ".join(row.crosstalk) or "-")
        table.add_row(*map(Text, cells))
    return Group(table, *map(Text, view.notes))
