"""Real servers to draw through: OpenSSH's sshd, and adbd behind an adb server. Only this machine can reach them."""

import contextlib
import os
import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from program import ROOT

SERVERS = ROOT / ".deps/servers"  # unpacked by test.sh, since installing them would start them
VULKAN = {name: value for name, value in os.environ.items() if name.startswith(("VK_", "LD_LIBRARY_", "XDG_CACHE_"))}


def has_namespaces():
    return subprocess.run(["unshare", "--map-root-user", "--net", "--mount", "true"]).returncode == 0


needs_namespaces = pytest.mark.skipif(not has_namespaces(), reason="needs user namespaces")


def wait_until(holds, seconds=30):
    end = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < end
        time.sleep(0.05)


def write_script(file, text):
    Path(file).write_text(f"#!/bin/sh\n{text}\n")
    Path(file).chmod(0o755)
    return file


def server_program(name):
    if not (SERVERS / "usr/sbin" / name).exists():
        pytest.skip(f"needs {name} in {SERVERS}, where ./test.sh unpacks it")
    return SERVERS / "usr/sbin" / name


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(list(map(str, command)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Sshd:
    """Put `folder / "bin"` first on the PATH. Then the hosts "board" and "deck" lead here, and "gone" nowhere."""

    def __init__(self, folder):
        self.folder = folder
        self.runner_folder = folder / "it's a $folder"

    def at_login(self, commands=""):
        """What the login shell does before it runs the command, which is in "$@"."""
        variables = {**VULKAN, "RAYGAUGE_RUNNER_DIR": str(self.runner_folder)}
        exports = "".join(f"export {name}={shlex.quote(value)}\n" for name, value in variables.items())
        write_script(self.folder / "login", f'{exports}{commands}\nexec /bin/sh "$@"')

    def client(self):
        """The process id of the latest ssh."""
        return int((self.folder / "client").read_text())

    def runners(self):
        """The process ids of the runners that were started from this server's folder."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if self.folder in (process / "exe").readlink().parents:
                    found.append(int(process.name))
        return found

    @contextlib.contextmanager
    def serve(self):
        folder, port = self.folder, free_port()
        for key in ["host-key", "key"]:
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
        helpers = {"SshdSessionPath": "sshd-session", "SshdAuthPath": "sshd-auth"}  # from OpenSSH 9.8 and 10
        helpers = {option: SERVERS / "usr/lib/openssh" / name for option, name in helpers.items()}
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host-key\nAuthorizedKeysFile {folder}/key.pub\n"
            "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n"
            + "".join(f"{option} {file}\n" for option, file in helpers.items() if file.exists())
        )
        (folder / "ssh_config").write_text(
            f"Host gone\nPort {free_port()}\nHost *\nHostName 127.0.0.1\nPort {port}\nUser tester\n"
            f"IdentityFile {folder}/key\nIdentitiesOnly yes\nIdentityAgent none\nBatchMode yes\nLogLevel error\n"
            f"UserKnownHostsFile {folder}/known_hosts\nStrictHostKeyChecking accept-new\n"
        )
        (folder / "bin").mkdir()
        ssh = f'{shutil.which("ssh")} -F {folder}/ssh_config "$@"'
        write_script(folder / "bin/ssh", f"echo $$ >{folder}/client; exec {ssh}")
        # Users of the server's own, so that no real one's home or shell is touched.
        (folder / "passwd").write_text(
            f"tester:x:{os.getuid()}:{os.getgid()}::{folder}:{folder}/login\nsshd:x:65534:65534::/:/bin/false\n"
        )
        users = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_PASSWD": f"{folder}/passwd"}
        if os.getuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)  # root's sshd confines itself to it
        log = folder / "log"
        command = [server_program("sshd"), "-D", "-E", log, "-f", folder / "sshd_config"]
        with running(command, env={**users, "NSS_WRAPPER_GROUP": "/etc/group"}):
            wait_until(lambda: log.exists() and "Server listening" in log.read_text())
            yield self


# adbd asks for no key, and listens on every interface and on vsock. So it gets a network with nothing but a loopback,
# and no vsock. The adb server joins it there, and clients reach that through a socket file.
CONFINED = """
import errno, os, seccomp, socket, sys
rules = seccomp.SyscallFilter(seccomp.ALLOW)
rules.add_rule(seccomp.ERRNO(errno.EAFNOSUPPORT), "socket", seccomp.Arg(0, seccomp.EQ, socket.AF_VSOCK))
rules.load()
os.execvp(sys.argv[1], sys.argv[1:])
"""
ADB_SERIAL = "127.0.0.1:5555"


@contextlib.contextmanager
def adb_device(folder):
    """Gives the variables with which adb finds one device, ADB_SERIAL."""
    variables = {"ADB_SERVER_SOCKET": f"localfilesystem:{folder}/adb", "ADB_MDNS": "0", "ADB_EMU": "0", "ADB_USB": "0"}
    own = {"PATH": os.environ["PATH"] + ":/usr/sbin", "HOME": str(folder), "TMPDIR": str(folder)}
    own |= {**VULKAN, **variables, "RAYGAUGE_RUNNER_DIR": f"{folder}/runner"}
    libraries = ":".join([*map(str, SERVERS.glob("usr/lib/*/android")), VULKAN.get("LD_LIBRARY_PATH", "/nonexistent")])
    both = 'ip link set lo up && { adb nodaemon server & LD_LIBRARY_PATH="$1" exec "$0"; }'
    isolated = ["unshare", "--map-root-user", "--net", "--pid", "--kill-child", "sh", "-c", both]

    def adb(*arguments):
        return subprocess.run(["adb", *arguments], env=own, capture_output=True, text=True).stdout

    with running([sys.executable, "-c", CONFINED, *isolated, server_program("adbd"), libraries], env=own):
        wait_until((folder / "adb").exists)
        wait_until(lambda: "connected to" in adb("connect", ADB_SERIAL) and adb("get-state") == "device\n")
        yield variables
