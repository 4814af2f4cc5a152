"""`whosang demo` as a process: from a pipe, at a terminal and in a browser."""

import os
import pty
import re
import select
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

DEMO = [sys.executable, "-m", "whosang", "demo"]


def test_a_script_saved_on_windows_plays_all_four_features_and_exits_0(settings):
    lines = ["!whosang", "1", "!stop", "", "!trivia 80s", "2", "!stop", "!genre my old truck and a cold beer", "!lb"]
    script = "\r\n".join(lines).encode("utf-8-sig") + b"\r\n\xff\xfe"
    result = subprocess.run(DEMO, input=script, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, result.stderr) == (0, b"")
    shown = result.stdout.decode()
    assert all(part in shown for part in ("Who sang this?", "Chart trivia", "Sounds like", "Leaderboard"))
    assert shown.count("Locked in") == 2 and "\x1b" not in shown
    assert not settings.home.exists()


def test_at_a_terminal_it_greets_takes_a_paste_as_one_message_and_leaves_on_ctrl_d():
    keyboard, terminal = pty.openpty()
    shown = b""

    def expect(text):
        nonlocal shown
        while text not in shown:
            assert select.select([keyboard], [], [], 60)[0], shown
            shown += os.read(keyboard, 65536)

    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    process = subprocess.Popen(DEMO, stdin=terminal, stdout=terminal, stderr=terminal, env=env)
    try:
        expect(b"alice>")
        assert b"!whosang" in shown
        os.write(keyboard, b"\x1b[200~!genre\nmy old truck and a cold beer\non a dirt road home\x1b[201~\r")
        expect(b"Sounds like Country")
        shown = shown.rpartition(b"Sounds like Country")[2]
        expect(b"alice>")
        os.write(keyboard, b"\x04")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(keyboard), os.close(terminal)


def test_the_web_demo_serves_a_page_on_loopback_until_ctrl_c():
    with subprocess.Popen([*DEMO, "--web"], stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(url) as page:
                assert b"<html" in page.read()
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = subprocess.run([*DEMO, "--web", "--port", port], capture_output=True, text=True)
    assert result.returncode == 1 and port in result.stderr and result.stderr.count("\n") == 1
