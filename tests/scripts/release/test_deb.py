import shutil
import subprocess

import pytest

from qtmines import __version__
from qtmines.base.assets import resource
from release import deb

pytestmark = pytest.mark.skipif(
    not all(map(shutil.which, ["objdump", *deb.TOOLS])), reason="needs Debian's validators"
)


def test_a_small_program_is_packaged_and_passes_the_validators(tmp_path):
    (tmp_path / "folder").mkdir()
    shutil.copy(shutil.which("true"), tmp_path / "folder" / "qtmines")
    deb.make(tmp_path / "folder", tmp_path / "tree", tmp_path)
    (package,) = tmp_path.glob(f"qtmines_{__version__}_*.deb")
    depends = subprocess.check_output(["dpkg-deb", "--field", package, "Depends"], text=True)
    assert depends.startswith("libc6 (>= 2.")
    subprocess.run(["dpkg-deb", "--extract", package, tmp_path / "root"], check=True)
    subprocess.run([tmp_path / "root/usr/bin/qtmines"], check=True)
    assert (tmp_path / "root/usr/share/applications/qtmines.desktop").is_file()
    assert not (tmp_path / "root/usr/share/mime/mime.cache").exists()


@pytest.mark.parametrize("fault", [("summary>", "summit>"), ("</component>", "")])
def test_faulty_appstream_data_is_refused(tmp_path, fault):
    path = tmp_path / "local.qtmines.qtmines.metainfo.xml"
    path.write_text(resource("desktop", "metainfo.xml").read_text("utf-8").replace(*fault), "utf-8")
    with pytest.raises(SystemExit, match="not valid"):
        deb.validate_appstream(path)


def test_faulty_file_types_are_refused(tmp_path):
    path = tmp_path / "mime/packages/qtmines.xml"
    path.parent.mkdir(parents=True)
    path.write_bytes(resource("desktop", "mime.xml").read_bytes().replace(b"pattern=", b"patter="))
    with pytest.raises(SystemExit, match="not valid"):
        deb.validate_mime(tmp_path)
