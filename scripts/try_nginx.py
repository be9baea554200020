"""Try the nginx block in docs/hosting.md, on loopback: `python -m scripts.try_nginx`.

Two browsers meet at a table over TLS and greet each other. It needs nginx and openssl.
"""

import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from scripts import chromium
from scripts.local_server import LocalServer
from scripts.staging import skip_the_welcome
from scripts.studio import DOCS

HOST = chromium.INSECURE_HOST
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
_SIGN_IT_OURSELVES = (
    f"openssl req -x509 -nodes -newkey rsa:2048 -subj /CN={HOST}"
    " -keyout privkey.pem -out fullchain.pem"
)


def configuration(folder: Path, port: int, behind: int) -> str:
    """Return a whole nginx.conf round the documented block, for a Chaguan on port `behind`."""
    page = (DOCS / "hosting.md").read_text(encoding="utf-8")
    [block] = re.findall(r"```nginx\n(.*?)```", page, re.DOTALL)
    for documented, here in {
        "/etc/letsencrypt/live/tea.example.org": str(folder),
        "tea.example.org": HOST,
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8108": f":{behind}",
    }.items():
        block = block.replace(documented, here)
    paths = "".join(f"{name}_temp_path {folder / name};\n" for name in _TEMPORARY)
    main = f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}"
    return f"{main}\nhttp {{\naccess_log off;\n{paths}{block}}}\n"


@contextmanager
def nginx(folder: Path, behind: int) -> Iterator[str]:
    """Run nginx for the length of the block, and yield its URL."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    subprocess.run(_SIGN_IT_OURSELVES.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(configuration(folder, port, behind), encoding="utf-8")
    with subprocess.Popen(["nginx", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "pid").exists():
                if process.poll() is not None:
                    sys.exit("nginx did not start.")
                time.sleep(0.05)
            yield f"https://{HOST}:{port}"
        finally:
            process.terminate()


def play(browser: Browser, address: str) -> None:
    pages = (browser.new_page(ignore_https_errors=True) for _ in range(2))
    host, guest = map(chromium.tap_like_a_person, pages)
    for page in (host, guest):
        skip_the_welcome(page)
    host.goto(address)
    host.get_by_role("button", name="Shuanglu with friends").click()
    host.get_by_role("button", name="Sit down and invite").click()
    invitation = host.get_by_role("textbox", name="Invitation link").input_value()
    if not invitation.startswith(address):
        sys.exit(f"The invitation leads elsewhere: {invitation}")
    guest.goto(invitation)
    guest.get_by_role("button", name="Sit down").click()
    for speaker, listener in ((host, guest), (guest, host)):
        say_hello(speaker, listener)


def say_hello(speaker: Page, listener: Page) -> None:
    """Send a phrase, which goes up by HTTP and comes down by the socket."""
    listener.wait_for_selector(".name-tag")
    speaker.get_by_role("button", name="Say").click()
    speaker.get_by_role("button", name="Well played!").click()
    listener.locator(".bubble").last.wait_for()


def main() -> None:
    if not (shutil.which("nginx") and shutil.which("openssl")):
        sys.exit("This needs nginx and openssl. On Debian: sudo apt-get install nginx-light")
    with (
        tempfile.TemporaryDirectory() as folder,
        LocalServer(Path(folder), "--allow-host", HOST) as server,
        nginx(Path(folder), server.port) as address,
        sync_playwright() as playwright,
    ):
        play(chromium.launch(playwright) or sys.exit(chromium.HOW_TO_GET_IT), address)
        if complaints := server.logged():
            sys.exit(complaints)
    print("Two browsers met at a table through nginx, over TLS.")


if __name__ == "__main__":
    main()
