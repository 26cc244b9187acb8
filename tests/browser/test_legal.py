import pytest

from tests.browser.conftest import PHONE


@pytest.mark.parametrize("link", ["Gizlilik", "Kullanım koşulları", "İletişim"])
def test_the_footer_leads_to_a_page_that_fits_a_phone(browse, violations, link):
    page = browse(path="/fairness/", viewport=PHONE, locale="tr", color_scheme="dark")
    page.locator("footer").get_by_role("link", name=link).click()
    page.get_by_role("heading", name=link, level=1).wait_for()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert violations(page) == []
