"""Behind nginx on loopback, with HTTPS and a path prefix, set up as the manual says."""

import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)
SETTINGS = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem; ssl_certificate_key key.pem;
        {recipe}
    }}
}}
"""

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="it needs nginx and openssl")


@contextmanager
def nginx(folder, port, recipe):
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(SETTINGS.format(port=port, recipe=recipe))
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            yield
        finally:
            process.terminate()


def keeping_the_prefix_and_the_name(recipe):
    return recipe.replace(":8642/;", ":8642; proxy_set_header Host $host;")


@pytest.mark.parametrize("vary", [str, keeping_the_prefix_and_the_name])
def test_a_guest_joins_and_drives_through_a_proxy(closed_table, tmp_path, vary):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"https://127.0.0.1:{port}/chase"
    table = closed_table.start(f" {public}/ ")
    [recipe] = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    with nginx(tmp_path, port, vary(recipe).replace("8642", str(table.hosting.seating.port))):
        table.until((tmp_path / "nginx.pid").exists)
        table.tls = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
        assert table.invitation.startswith(f"{public}/")
        assert f"wss://127.0.0.1:{port}" in table.get(table.invitation).headers["Content-Security-Policy"]
        assert table.get(table.invitation[:-1]).headers["Location"] == f"{table.hosting.seating.invitation}/"
        assert table.get(f"{public}/").status == 404
        assert table.get(table.invitation, Origin="https://other.example").status == 403

        guest = table.open(table.invitation)
        guest.ask("claim", guest="Ana", characters=["Vex"])
        table.hosting.admit(*table.hosting.claims[0])
        seat = guest.take_seat()
        assert "drive" in [cue["motion"] for cue in seat.drive(4)["cues"]]
        assert table.get(f"{seat.link}picture/{seat.state['scene']['tokens'][0]['art']}").status == 200

        table.hosting.close()
        assert table.get(table.invitation).status == 502
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log"))
    assert not [token for token in table.hosting.roster.links.tokens if token in logs]
