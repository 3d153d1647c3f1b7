"""Packing the Linux bundle as a Debian package."""

import gzip
import hashlib
import os
import re
import shutil
import subprocess
from datetime import UTC, datetime
from email.utils import format_datetime
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
APP_ID = "local.bjtrainer.bjtrainer"

# The app runs without sound or a printer, so the libraries behind these are only recommended.
_OPTIONAL = re.compile("Multimedia|cups")


def build(bundle: Path, version: str, icons: Path, work: Path) -> Path:
    """Write the package beside `bundle`, and return its path."""
    shutil.rmtree(work, ignore_errors=True)
    root = work / "debian" / "bjtrainer"
    now = datetime.now(UTC)
    values = {
        "app_id": APP_ID,
        "version": version,
        "day": now.date().isoformat(),
        "time": format_datetime(now),
        "maintainer": _maintainer(),
        "architecture": _output("dpkg", "--print-architecture"),
    }
    _add_program(root, bundle)
    _add_menu_entry(root, icons, values)
    _add_documents(root, bundle, values)
    _add_control(root, {**values, "libraries": _libraries(work, root)})
    package = bundle.parent / f"bjtrainer_{version}_{values['architecture']}.deb"
    _output("dpkg-deb", "--root-owner-group", "-Zzstd", "-z10", "--build", root, package)
    return package


def _add_program(root: Path, bundle: Path) -> None:
    shutil.copytree(bundle, root / "usr/lib/bjtrainer", symlinks=True)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/bjtrainer").symlink_to("../lib/bjtrainer/bjtrainer")
    for file in _files(root / "usr/lib/bjtrainer/_internal"):
        file.chmod(0o644)


def _add_menu_entry(root: Path, icons: Path, values: dict[str, str]) -> None:
    share = root / "usr/share"
    _write(share / "applications/bjtrainer.desktop", _filled("bjtrainer.desktop", values))
    _write(share / f"metainfo/{APP_ID}.metainfo.xml", _filled("metainfo.xml", values))
    shutil.copytree(icons / "hicolor", share / "icons/hicolor")


def _add_documents(root: Path, bundle: Path, values: dict[str, str]) -> None:
    folder = root / "usr/share/doc/bjtrainer"
    licence, notices = ((bundle / name).read_bytes() for name in ("LICENSE.txt", "THIRD-PARTY-NOTICES.txt"))
    _write(folder / "copyright", licence + b"\n" + notices)
    _write(folder / "changelog.gz", gzip.compress(_filled("changelog", values), mtime=0))


def _add_control(root: Path, values: dict[str, str]) -> None:
    files = _files(root)
    sums = (f"{hashlib.md5(file.read_bytes()).hexdigest()}  {file.relative_to(root)}\n" for file in files)
    size_kib = sum(-(-file.stat().st_size // 1024) for file in files)
    _write(root / "DEBIAN/md5sums", "".join(sums).encode())
    _write(root / "DEBIAN/control", _filled("control", {**values, "size_kib": str(size_kib)}))


def _libraries(work: Path, root: Path) -> str:
    """Return the packages that the bundle links to. It fails if a library is nowhere to be found."""
    _write(work / "debian/control", b"Source: bjtrainer\n\nPackage: bjtrainer\nArchitecture: any\n")
    (root / "DEBIAN").mkdir()
    binaries = [file for file in _files(root) if _is_elf(file) and not _OPTIONAL.search(file.name)]
    private = sorted({f"-l{file.parent}" for file in binaries})
    # The control file names SQLite itself: strict tables need a later version than the symbols show.
    found = _output("dpkg-shlibdeps", "-O", "--warnings=0", "-xlibsqlite3-0", *private, *binaries, cwd=work)
    return found.removeprefix("shlibs:Depends=")


def _maintainer() -> str:
    name = os.environ.get("DEBFULLNAME", "The bjtrainer maintainers")
    return f"{name} <{os.environ.get('DEBEMAIL', 'root@localhost')}>"


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def _is_elf(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _filled(template: str, values: dict[str, str]) -> bytes:
    return Template((HERE / "linux" / template).read_text(encoding="utf-8")).substitute(values).encode()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _output(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.check_output(command, cwd=cwd, text=True).strip()
