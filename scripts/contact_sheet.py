"""Draw every piece, large and at its size on a phone: `python -m scripts.contact_sheet`."""

from pathlib import Path

from scripts.studio import DOCS, studio

PICTURE = DOCS / "pictures" / "pieces.jpg"


def main() -> None:
    here = Path(__file__)
    with studio() as (browser, server):
        page = browser.new_page(viewport={"width": 1480, "height": 600}, bypass_csp=True)
        page.goto(server.address)
        page.wait_for_selector(".card")
        page.add_style_tag(path=here.with_suffix(".css"))
        page.add_script_tag(path=here.with_suffix(".js"), type="module")
        page.wait_for_selector(".contact-sheet")
        page.evaluate("document.fonts.ready")
        page.screenshot(path=PICTURE, full_page=True, quality=88)


if __name__ == "__main__":
    main()
