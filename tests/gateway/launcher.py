"""`python -m tests.gateway.launcher PORT MODULE ARGS...` runs a bot that can reach only that loopback port."""

import runpy
import sys


def confine(port):
    """Aim discord.py at the port, and make any other connection or name look-up an error."""

    def guard(event, args):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            allowed = args[1] in (None, ("127.0.0.1", port))
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            allowed = args[0] == "127.0.0.1"
        else:
            return
        if not allowed:
            print(f"CONFINED: {event}", file=sys.stderr, flush=True)
            raise PermissionError(f"this process may reach only port {port} of 127.0.0.1")

    sys.addaudithook(guard)

    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/")


def launch(port, module, *args):
    confine(int(port))
    sys.argv = [module, *args]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    launch(*sys.argv[1:])
