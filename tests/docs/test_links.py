"""Each link, heading anchor, image and source path in the manual exists."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.manual import PAGES, Page, name_of
from tests.programs import ROOT

IN_THE_CHECKOUT = re.compile(
    r"(benchmarks|controller|docs|firmware_bridge|hardware|systemd|tests)/[a-z0-9_./-]*"
)


def resolves(page, link):
    url = urlsplit(link)
    if url.scheme:
        return url.scheme == "https"
    target = page.path.parent / unquote(url.path) if url.path else page.path
    return target.exists() and (not url.fragment or unquote(url.fragment) in Page(target).anchors())


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_anchors_and_images_resolve(page):
    assert [link for link in page.links() if not resolves(page, link)] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_files_that_are_named_exist(page):
    words = [*page.spans(), *(word for command in page.commands() for word in command)]
    paths = filter(IN_THE_CHECKOUT.fullmatch, words)
    assert [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_blank_is_left_to_fill_in(page):
    assert re.findall(r"@[A-Z_]+@|\b(?:TODO|TBD|FIXME)\b", page.text) == []


def test_a_broken_link_is_noticed(tmp_path):
    (tmp_path / "a.md").write_text(
        '# The `[log]` på\n[a](#the-log-på) [b](#log) ![c](c.png) <img src="d.png"> [e](a.md)',
        "utf-8",
    )
    page = Page(tmp_path / "a.md")
    assert [link for link in page.links() if not resolves(page, link)] == ["#log", "c.png", "d.png"]
