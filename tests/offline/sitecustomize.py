"""Refuses every connection and name look-up beyond loopback, and notes it beside this file.

The plugin puts a copy on `PYTHONPATH`, where each Python runs it at start-up. So it imports nothing
that start-up has not loaded or built in. Python with `-I`, `-E` or `-S`, other programs, and C code
with sockets of its own are out of its reach.
"""

import atexit
import gc
import os
import sys

FOLDER = os.path.dirname(__file__)
LOG = os.path.join(FOLDER, "refused.txt")
active = True


def add_to_path(environment):
    entries = environment.get("PYTHONPATH", "").split(os.pathsep)
    if FOLDER not in entries:
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, [FOLDER, *entries]))


def _judge(action, host, numbers_pass=False):
    import ipaddress

    host = os.fsdecode(host or "localhost").lower()
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        allowed = host == "localhost"
    else:
        address = getattr(address, "ipv4_mapped", None) or address
        allowed = numbers_pass or address.is_loopback or address.is_unspecified
    if active and not allowed:
        refusal = f"{action} {host!r}, beyond loopback, in {' '.join(sys.orig_argv)[:200]!r}"
        try:
            with open(LOG, "a", encoding="utf-8") as log:
                print(refusal, file=log)
        finally:  # A confined submission cannot write there.
            raise PermissionError(refusal)


def _host(address):
    """None for a Unix socket's path, or for the numbers of netlink."""
    is_internet = isinstance(address, tuple) and address and isinstance(address[0], (str, bytes))
    return address[0] if is_internet else None


def _judging_names_first(method):
    """These methods look a name up before they raise their event, and raise none if that fails."""

    def judged(self, *arguments):
        _judge("look-up of", _host(arguments[-1]) if arguments else None, numbers_pass=True)
        return method(self, *arguments)

    return judged


def _on_new_socket(new, *_):
    kind = getattr(sys.modules.get("socket"), "socket", None)
    if isinstance(kind, type) and "_judges_names" not in vars(kind):
        kind._judges_names = True
        for name in ("bind", "connect", "connect_ex", "sendto"):
            setattr(kind, name, _judging_names_first(getattr(kind, name)))


def _on_new_process(program, arguments, folder, environment):
    # MCP's client and class grading build their children's environments from nothing.
    if active and isinstance(environment, dict):
        add_to_path(environment)


def _on_sending(_, address):
    _judge("connection to", _host(address))


def _on_look_up(host, *_):
    _judge("look-up of", host, numbers_pass=True)


_HANDLERS = {
    "socket.__new__": _on_new_socket,
    "socket.connect": _on_sending,
    "socket.sendto": _on_sending,
    "socket.sendmsg": _on_sending,
    "socket.getaddrinfo": _on_look_up,
    "socket.gethostbyname": _on_look_up,
    "socket.gethostbyaddr": lambda host: _judge("reverse look-up of", host),
    "socket.getnameinfo": lambda address: _judge("reverse look-up of", _host(address)),
    "subprocess.Popen": _on_new_process,
}


def _hook(event, arguments):
    if event in _HANDLERS:
        _HANDLERS[event](*arguments)


sys.addaudithook(_hook)

# Here because every Python of the run passes here. By default, a third of the life of one that
# imports LangChain goes into walking that library for garbage, most of it on the way out.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
