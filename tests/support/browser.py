import os
import shutil
from importlib.resources import files

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select

from tests.support import eventually, missing
from tests.support.live import PASSWORD

AXE = files("selenium_axe_python") / "axe-core/axe.min.js"
SIZES = {"desktop": (1280, 900), "phone": (390, 844)}
QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}

PROGRAMS = {"chromium": ("chromium", "chromedriver"), "firefox": ("firefox-esr", "geckodriver")}


def chromium(program, driver):
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in QUIET.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost")
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def firefox(program, driver):
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi, options.unhandled_prompt_behavior = program, True, "ignore"
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


class Browser:
    """A real browser, driven the way a person would: by the words on the page."""

    way = ("chromium", "desktop")
    shots = None  # A list while the UI report wants screenshots.

    def __enter__(self):
        self.kind, size = self.way
        programs = [shutil.which(name) for name in PROGRAMS[self.kind]]
        if not all(programs):
            missing(" and ".join(PROGRAMS[self.kind]))
        self.driver = {"chromium": chromium, "firefox": firefox}[self.kind](*programs)
        self.driver.implicitly_wait(10)
        self.look(size)
        return self

    def __exit__(self, *error):
        try:
            self.shoot()
        finally:
            self.driver.quit()

    def shoot(self):
        if self.shots is not None:
            self.shots.append(self.driver.get_screenshot_as_png())

    def look(self, size, theme="light"):
        """Only Chromium can change its theme while it runs."""
        self.size, (width, height) = size, SIZES[size]
        if self.kind == "firefox":
            window = self.driver.current_window_handle
            self.driver.browsing_context.set_viewport(context=window, viewport={"width": width, "height": height})
            return
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def open(self, url):
        self.driver.get(url)

    def find(self, css):
        return self.driver.find_element(By.CSS_SELECTOR, css)

    @property
    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    def fill(self, **values):
        for name, value in values.items():
            field = self.find(f"main [name={name}]:not([type=hidden])")
            if field.tag_name == "textarea":
                self.show_source(field)
            if field.tag_name == "select":
                Select(field).select_by_visible_text(value)
            elif field.get_attribute("type") == "file":
                field.send_keys(str(value))
            else:
                field.clear()
                field.send_keys(value)

    def show_source(self, area):
        """If this text area is an editor's, wait for that to start, and turn it from visual to source."""
        mode = "const editor = arguments[0].closest('[data-document]'); return editor ? editor.dataset.mode : 'none'"
        eventually(lambda: self.driver.execute_script(mode, area))
        if self.driver.execute_script(mode, area) == "visual":
            self.click("Source")
            eventually(area.is_displayed)

    def click(self, words):
        """Click the button, link or label with these words, preferring one in the page's main part."""
        match = f'*[self::button or self::a or self::label or self::summary][normalize-space()="{words}"]'
        self.driver.find_element(By.XPATH, f"(//main//{match} | //{match}[not(//main//{match})])").click()

    def follow(self, words):
        """Click, and wait for the next page."""
        self.shoot()
        self.driver.execute_script("window.left = false")
        self.click(words)
        eventually(
            lambda: self.driver.execute_script("return !('left' in window) && document.readyState == 'complete'")
        )

    def audit(self):
        """Fail if axe finds anything serious on this page, in either theme."""
        self.driver.execute_script(AXE.read_text())
        for theme in ("dark", "light"):
            self.look(self.size, theme)
            found = self.driver.execute_async_script("axe.run({resultTypes: ['violations']}).then(arguments[0])")
            serious = [fault for fault in found["violations"] if fault["impact"] in ("serious", "critical")]
            faults = [f"{fault['id']}: {fault['nodes'][0]['html'][:150]}" for fault in serious]
            assert not faults, f"{self.driver.current_url}, {theme}: {faults}"

    def sign_in(self, site, name, password=PASSWORD):
        self.driver.delete_all_cookies()
        self.open(f"{site.url}/accounts/login/")
        self.fill(login=name, password=password)
        self.follow("Sign In")
