"""Every link within the project leads somewhere."""

from urllib.parse import unquote, urlsplit


def targets(page):
    for node in page.nodes("link", "image"):
        url = urlsplit(node.attrs.get("href") or node.attrs["src"])
        if not url.scheme:
            yield (page.path.parent / unquote(url.path or page.name)).resolve(), unquote(url.fragment)


def test_links_and_their_anchors_resolve(page, pages):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in targets(page)
        if not path.exists() or (anchor and anchor not in pages[path.name].anchors())
    ]
    assert broken == []


def test_the_readme_leads_to_every_other_page(pages):
    assert set(pages) - {path.name for path, _ in targets(pages["README.md"])} <= {"README.md"}
