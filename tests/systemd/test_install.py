"""install.sh on a system that is a folder. Its PATH holds stand-ins and harmless tools alone."""

import shutil
import subprocess
from pathlib import Path

import pytest

from controller.config import load_config
from controller.config.starter import starter_config
from controller.server.settings import BrokerSettings
from tests.programs import ROOT, need
from tests.server.brokers import Mosquitto
from tests.server.clients import eventually
from tests.server.served_table import ServedTable

STAND_INS = "apt-get chown dpkg-query id journalctl setpriv sudo sync systemctl udevadm"
REAL = """basename cat chmod cp cut date dirname find flock grep head ln mkdir mktemp
    mosquitto_passwd mv od readlink rm sed sha256sum sort systemd-sysusers tar touch tr uname
    xargs"""
UNIT = "etc/systemd/system/hauntable.service"
CONFIG = "etc/hauntable/hauntable.toml"
BOOKKEEPING = {"calls", "failing", "packages", "starter.toml", "uid"}


class Pi:
    def __init__(self, folder):
        self.folder, self.root, tools = folder, folder / "root", folder / "bin"
        self.source = folder / "checkout" / "systemd"
        shutil.copytree(ROOT / "systemd", self.source)
        for path in (tools, self.root / "usr/bin", self.root / "run/systemd/system"):
            path.mkdir(parents=True)
        for path in (*(tools / name for name in STAND_INS.split()), self.root / "usr/bin/python3"):
            shutil.copy(Path(__file__).with_name("stand_in.sh"), path)
        for name in REAL.split():
            (tools / name).symlink_to(need(name))
        self._env = {"PATH": str(tools), "HAUNTABLE_ROOT": str(self.root)}
        for name in BOOKKEEPING:
            self.write(name, "")
        self.write("uid", "0")
        self.write("etc/os-release", "VERSION_CODENAME=trixie\n")
        self.write("starter.toml", starter_config("finders-creepers", "rooms"))

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def read(self, name):
        return (self.root / name).read_text()

    def run(self, *command):
        self.write("calls", "")
        return subprocess.run(
            command, env=self._env, cwd=self.folder, capture_output=True, text=True
        )

    def script(self, *arguments):
        return self.run(self.source / "install.sh", *arguments)

    def install(self, version="one", *arguments, code=0):
        (self.folder / "hauntable.whl").write_text(version)
        ran = self.script("--wheel", "hauntable.whl", *arguments)
        assert ran.returncode == code, ran.stdout + ran.stderr
        return ran

    def hauntable(self, *arguments):
        return self.run(self.root / "usr/local/bin/hauntable", *arguments)

    @property
    def calls(self):
        return self.read("calls").splitlines()

    def files(self):
        """Mosquitto's passwords are left out, since each hashing takes a new salt."""
        found = {str(p.relative_to(self.root)): p for p in self.root.rglob("*") if p.is_file()}
        skipped = {*BOOKKEEPING, "etc/mosquitto/hauntable.passwd"}
        return {name: path.read_bytes() for name, path in found.items() if name not in skipped}


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


@pytest.fixture
def installed(pi):
    pi.install()
    pi.write("var/lib/hauntable/journal.sqlite3", "the family's games")
    for name in (CONFIG, "etc/mosquitto/conf.d/hauntable.conf", "etc/mosquitto/hauntable.acl"):
        pi.write(name, pi.read(name) + "# The owner's edit\n")
    return pi


def test_a_first_install_gives_a_running_table_with_a_pin_for_the_host(pi):
    ran = pi.install("one", "--game", "finders-creepers", "--wiring", "rooms")
    config = load_config(pi.root / CONFIG)
    assert f"PIN is {config.phones.pin}." in ran.stdout
    assert len(config.phones.pin) == 6
    assert any(call.endswith("--game finders-creepers --wiring rooms") for call in pi.calls)
    assert {"mosquitto", "avahi-daemon", "python3-lgpio"} <= set(pi.read("packages").split())
    assert any(call.startswith("python3 -m venv --system-site-packages") for call in pi.calls)
    assert "systemctl restart hauntable (one)" in pi.calls
    assert pi.read(UNIT) == (ROOT / "systemd/hauntable.service").read_text()
    members = {line.split(":")[0]: line.split(":")[3] for line in pi.read("etc/group").split()}
    assert [members[group] for group in ("dialout", "gpio", "spi")] == ["hauntable"] * 3
    for path in (pi.root / "etc/hauntable").iterdir():
        assert path.stat().st_mode & 0o777 == 0o640
        assert f"chown root:hauntable {path}.new" in pi.calls
    assert pi.read("etc/hauntable/hauntable.password") not in pi.read("calls") + ran.stdout
    assert not list((pi.root / "var/tmp").iterdir())


def test_a_checkout_is_built_from_a_copy(pi):
    ran = pi.run(ROOT / "systemd/install.sh")
    assert ran.returncode == 0, ran.stderr
    assert pi.read("opt/hauntable/current/wheel") == "[build-system]\n"
    (build,) = (call for call in pi.calls if call.startswith("pip wheel"))
    assert build.split()[-1].startswith(str(pi.root / "var/tmp"))


async def test_the_table_and_its_phones_get_into_the_broker_that_it_sets_up(pi, tmp_path):
    pi.install()
    pi.install()
    ours = pi.read("etc/mosquitto/conf.d/hauntable.conf").replace("/etc/", f"{pi.root}/etc/")
    broker = Mosquitto(tmp_path)
    written = load_config(pi.root / CONFIG).phones.broker
    settings = BrokerSettings(
        written.url.replace("1883", str(broker.port)),
        written.password_file,
        phones_user=written.phones_user,
        phones_password_file=written.phones_password_file,
    )
    house = ServedTable(tmp_path / "data", broker=settings)
    try:
        broker.start(ours.replace("1883", "{port}"))
        await house.start()
        await eventually(lambda: not house.phones.troubles()["broker"])
        assert await (await house.join("casey")).tap("rename", "Åsa") is None
    finally:
        await house.stop()
        broker.stop()


def test_installing_again_changes_nothing_and_fetches_nothing(installed):
    installed.write("etc/mosquitto/hauntable.passwd", "home-assistant:hash\n")
    before = installed.files()
    installed.install()
    assert installed.files() == before
    assert not [call for call in installed.calls if call.startswith(("apt-get", "pip"))]
    users = [
        line.split(":")[0] for line in installed.read("etc/mosquitto/hauntable.passwd").split()
    ]
    assert users == ["hauntable", "hauntable-phones", "home-assistant"]


def test_an_upgrade_replaces_the_program_and_keeps_all_else(installed):
    before = installed.files()
    installed.install("two")
    after = installed.files()
    assert {name.split("/")[0] for name, _ in before.items() ^ after.items()} == {"opt"}
    assert "systemctl restart hauntable (two)" in installed.calls
    assert len(list(installed.root.glob("opt/hauntable/release-*"))) == 1


@pytest.mark.parametrize(
    "failing",
    [
        "^python3 -m venv",
        "^pip install",
        "^hauntable check",
        r"^systemctl daemon-reload \(two",
        r"^systemctl restart hauntable \(two",
        r"^systemctl is-active.*\(two",
    ],
)
def test_an_upgrade_that_fails_leaves_the_old_release_running(installed, failing):
    before = installed.files()
    with (installed.source / "hauntable.service").open("a") as unit:
        unit.write("# New in this release\n")
    installed.write("failing", failing)
    assert "earlier release is still in place" in installed.install("two", code=1).stderr
    assert installed.files() == before
    restarts = [call for call in installed.calls if call.startswith("systemctl restart hauntable")]
    assert restarts[-1:] == ["systemctl restart hauntable (one)"] * ("systemctl" in failing)


def test_removing_keeps_the_owner_s_files_for_the_next_install(installed):
    before = installed.files()
    ran = installed.run(installed.root / "opt/hauntable/current/systemd/install.sh", "remove")
    assert (ran.returncode, installed.script("remove").returncode) == (0, 0)
    left = [name for name in installed.files() if "hauntable" in name]
    assert [n for n in left if not n.startswith(("etc/hauntable", "etc/mosq", "var/lib"))] == []
    assert not list(installed.root.glob("etc/mosquitto/conf.d/*.conf"))
    installed.install()
    assert installed.files() == before


@pytest.mark.parametrize("asked", [True, False])
def test_the_embedded_broker_is_used_if_asked_or_if_mosquitto_is_the_owner_s(pi, asked):
    if not asked:
        pi.write("etc/mosquitto/conf.d/mine.conf", "listener 1883\n")
    pi.install("one", *["--no-mosquitto"] * asked)
    assert load_config(pi.root / CONFIG).phones.broker is None
    pi.install("two")
    assert not list(pi.root.glob("etc/mosquitto/**/hauntable*"))


def test_a_system_without_lgpio_is_told_and_installed(pi):
    pi.write("failing", "^apt-get install.*lgpio")
    assert "no python3-lgpio" in pi.install().stdout


@pytest.mark.parametrize(
    ("uid", "arguments", "complaint"),
    [
        ("1000", (), "sudo"),
        ("0", ("uninstall",), "no option"),
        ("0", ("--game",), "needs a value"),
        ("0", ("--wheel", "none.whl"), "no wheel"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(pi, uid, arguments, complaint):
    pi.write("uid", uid)
    before, ran = pi.files(), pi.script(*arguments)
    assert (ran.returncode, ran.stderr.count("\n"), pi.files()) == (2, 1, before)
    assert complaint in ran.stderr


def test_the_command_runs_the_doctor_as_the_daemon_and_a_story_as_the_caller(installed):
    installed.hauntable("doctor", "--live")
    assert installed.calls[-1].startswith("setpriv --reuid hauntable --regid hauntable --groups")
    assert installed.calls[-1].endswith(f"doctor --config {installed.root / CONFIG} --live")
    installed.write("uid", "1000")
    installed.hauntable("enrol", "--status")
    assert installed.calls[-1].startswith("sudo ")
    assert installed.calls[-1].endswith("bin/hauntable enrol --status")
    for line in ("story bug.story", "replay bundle.zip --story"):
        installed.hauntable(*line.split())
        assert installed.calls[-1] == f"hauntable {line}"


def test_a_report_lands_in_the_caller_s_folder_unless_it_fails(installed):
    installed.write("failing", "^setpriv.* report")
    assert installed.hauntable("report").returncode == 1
    assert not list(installed.folder.glob("*.zip"))
    installed.write("failing", "")
    said = installed.hauntable("report").stdout
    (bundle,) = installed.folder.glob("*.zip")
    assert (said, bundle.read_text()) == (f"Wrote {bundle}.\n", "a bundle\n")


def test_a_report_takes_options_and_a_name_and_overwrites_nothing(installed, tmp_path):
    bundle = tmp_path / "mine.zip"
    assert installed.hauntable("report", bundle, "--games", "5").stdout == f"Wrote {bundle}.\n"
    assert bundle.read_text() == "a bundle\n"
    assert any(call.endswith("--games 5 -") for call in installed.calls)
    assert installed.hauntable("report", bundle).returncode == 2
