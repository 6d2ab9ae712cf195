"""HTTPS, checked as a phone that has installed the authority would."""

import os
import ssl
from datetime import UTC, datetime
from errno import ENOSPC
from unittest.mock import Mock

import pytest
from aiohttp import ClientConnectorCertificateError, ClientSession, TCPConnector
from cryptography import x509

from controller.rules.errors import BadInput
from controller.server.http import certificates
from controller.server.http.certificates import LocalAuthority
from tests.server.clients import Phone


def trusting(der):
    context = ssl.create_default_context(cadata=der)
    context.verify_flags |= ssl.VERIFY_X509_STRICT
    return context


async def health(served, der, name=None):
    url = f"https://127.0.0.1:{served.phones.port}/healthz"
    async with ClientSession() as http, http.get(url, ssl=trusting(der), server_hostname=name) as r:
        return r.status


async def download(served):
    async with served.http.get("/certificate") as response:
        assert response.content_type == "application/x-x509-ca-cert"
        return await response.read()


async def test_a_phone_installs_the_certificate_and_plays_on_the_same_port(start_server):
    served = await start_server(https=True, address="table.lan")
    der = await download(served)
    secure = served.url.replace("http", "https")
    async with served.http.get("/table", allow_redirects=False) as response:
        assert response.headers["Location"] == f"{secure}/table"
    assert await health(served, der, "table.lan") == 200

    async with ClientSession(secure, connector=TCPConnector(ssl=trusting(der))) as http:
        ticket = await (await http.post("/api/join", json={"seat": "casey"})).json()
        casey = await Phone.connect(http, ticket, "table")
        assert await casey.tap("rename", "Ann") is None
        await casey.mqtt.close()


async def test_the_authority_is_private_and_outlasts_a_restart(start_server):
    served = await start_server(https=True)
    der = await download(served)
    await served.stop()
    assert await health(await start_server(served.data_dir, https=True), der) == 200
    assert {file.stat().st_mode & 0o777 for file in (served.data_dir / "https").iterdir()} == {
        0o600
    }


async def test_a_full_disk_does_not_stop_https(start_server, monkeypatch):
    served = await start_server(https=True)
    await health(served, der := await download(served))
    await served.stop()
    monkeypatch.setattr(certificates, "write_atomically", Mock(side_effect=OSError(ENOSPC, "Full")))
    assert await health(await start_server(served.data_dir, https=True), der) == 200


def test_the_authority_can_vouch_for_no_other_site(tmp_path):
    authority = x509.load_der_x509_certificate(LocalAuthority(tmp_path, ["pi.local"]).der)
    constraints = authority.extensions.get_extension_for_class(x509.NameConstraints)
    permitted = [each.value for each in constraints.value.permitted_subtrees]
    assert constraints.critical
    assert [name for name in permitted if isinstance(name, str)] == ["pi.local"]
    assert not any(network.is_global for network in permitted if not isinstance(network, str))


def test_a_clock_in_1970_still_gives_a_certificate_of_this_age(tmp_path, monkeypatch):
    monkeypatch.setattr(
        certificates, "datetime", Mock(now=lambda _: datetime.fromtimestamp(0, UTC))
    )
    LocalAuthority(tmp_path, ["pi.local"]).context("127.0.0.1")
    issued = x509.load_pem_x509_certificate((tmp_path / "table.pem").read_bytes())
    assert issued.not_valid_after_utc.year >= 2028
    assert (issued.not_valid_after_utc - issued.not_valid_before_utc).days <= 825


@pytest.mark.parametrize("as_folder", [False, True])
async def test_the_owners_certificate_is_used_and_renewed(start_server, tmp_path, as_folder):
    live = tmp_path / "live"
    live.mkdir()

    def renew(number):
        authority = LocalAuthority(tmp_path / str(number), ["localhost"])
        authority.context("127.0.0.1")
        for name in ("fullchain.pem", "privkey.pem"):
            (live / name).write_bytes((tmp_path / str(number) / "table.pem").read_bytes())
            os.utime(live / name, (number, number))
        return authority.der

    first = renew(1)
    served = await start_server(https=str(live if as_folder else live / "fullchain.pem"))
    assert await health(served, first) == 200
    assert await health(served, renew(2)) == 200
    with pytest.raises(ClientConnectorCertificateError):
        await health(served, first)


@pytest.mark.parametrize("contents", [None, "not a certificate"])
async def test_an_unusable_certificate_is_one_clear_line(start_server, tmp_path, contents):
    if contents:
        (tmp_path / "mine.pem").write_text(contents)
    with pytest.raises(BadInput, match=r"^Cannot use .*mine\.pem for https.*privkey\.pem\.$"):
        await start_server(https=str(tmp_path / "mine.pem"))
