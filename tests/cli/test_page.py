"""report.html in headless Chromium."""

import json
import shutil
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Chrome, ChromeOptions, Keys
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from program import raygauge, read_json, write_json


class Page:
    def __init__(self, browser, file, width=1280):
        self.browser = browser
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        browser.get_log("performance")
        browser.get(Path(file).resolve().as_uri())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.all(selector)[0]

    def evaluate(self, expression):
        return self.browser.execute_script("return " + expression)


@pytest.fixture(scope="module")
def chromium():
    options = ChromeOptions()
    # The sandbox does not start as root, and the browser gets no name to resolve.
    for flag in ["headless=new", "no-sandbox", "disable-gpu", "disable-dev-shm-usage", "remote-debugging-pipe"]:
        options.add_argument("--" + flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with Chrome(options=options, service=Service(shutil.which("chromedriver"))) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.get_log("browser") == []


@pytest.fixture
def page(browser, comparison):
    """Away from the pictures that were written beside it."""
    return Page(browser, shutil.copy(comparison / "report.html", "."))


def test_it_opens_with_the_answer_and_requests_nothing(page, comparison):
    assert page.one("h1").text.startswith("Use " + read_json(comparison / "report.json")["recommended"])
    assert page.evaluate("[...document.querySelectorAll('.layer img')].map(image => image.naturalWidth)") == [48, 48]
    events = [json.loads(entry["message"])["message"] for entry in page.browser.get_log("performance")]
    urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
    assert [url for url in urls if not url.startswith("data:")] == [page.browser.current_url]


def test_the_table_sorts_by_number(browser, comparison):
    report = read_json(comparison / "report.json")
    template = report["results"][0]
    report["results"] = [{**template, "technique": name, "refresh_ms": ms} for name, ms in zip("abcd", [9, 0, 100, 20])]
    raygauge("report", write_json("report.json", report), "-o", "out")
    page = Page(browser, "out/report.html")
    heading = next(button for button in page.all("th button") if button.text == "refresh ms")
    for order in "adcb", "cdab":  # b has none, and stays last
        heading.click()
        assert "".join(cell.text for cell in page.all("td:first-child")[:4]) == order


def test_the_wipe_follows_the_pointer_and_the_keys(page):
    stage = page.one(".stage")
    page.evaluate("document.querySelector('.stage').scrollIntoView({block: 'center'})")
    ActionChains(page.browser).click_and_hold(stage).move_by_offset(-stage.size["width"] // 4, 0).release().perform()
    assert (page.one(".divider").rect["x"] - stage.rect["x"]) / stage.rect["width"] == pytest.approx(0.25, abs=0.01)
    page.one(".wipe").send_keys(Keys.END)
    assert page.one(".layer + .layer").value_of_css_property("clip-path") == "inset(0px 0px 0px 100%)"


def test_any_two_pictures_zoom_together(page):
    Select(page.one("select.left")).select_by_visible_text("shadowmap-compute")
    page.all(".gallery button")[0].click()
    shown = [image.get_attribute("src") for image in page.all(".layer img")]
    names = ["shadowmap-compute", "full-compute heat map"]
    assert shown == [page.one(f".source[alt='{name}']").get_attribute("src") for name in names]

    page.one(".zoom").send_keys(Keys.END)
    widths = page.evaluate("[...document.querySelectorAll('.layer img')].map(i => i.getBoundingClientRect().width)")
    assert widths == pytest.approx(2 * [16 * page.one(".stage").rect["width"]], rel=0.01)


@pytest.mark.parametrize("width", [360, 1280])
def test_nothing_is_wider_than_the_screen(browser, comparison, width):
    assert Page(browser, comparison / "report.html", width).evaluate("document.documentElement.scrollWidth") <= width


def test_names_stay_text_on_a_page_of_several_runs(browser, comparison):
    name = "<script>alert(1)</script>'\"&amp;"
    report = read_json(comparison / "report.json")
    report["scene"]["name"] = report["device"]["name"] = report["command"] = name
    report["results"][0]["technique"] = report["results"][0]["passes"][0]["name"] = name
    raygauge("report", comparison, write_json("other.json", report), "-o", "out")
    page = Page(browser, "out/report.html")
    assert "all 2 runs" in page.one("h1").text and len(page.all("script")) == 1
    assert page.one("#run-2 header .quiet").text.startswith(name)
    assert page.one("#run-2 td").text == page.one("#run-2 pre").text == name
