import gzip
import os

import pytest

from lifelab import InputError
from lifelab.base.files import atomic_writer, check_writable, read_text


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "kept.txt"
    path.write_text("old")
    with pytest.raises(InputError, match="No space"), atomic_writer(path) as stream:
        stream.write("new")
        raise OSError(28, "No space left on device")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name == "nt", reason="needs links, modes and /dev/null")
def test_links_modes_and_devices_survive(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    for path in link, os.devnull:
        with atomic_writer(path) as stream:
            stream.write("new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)
    assert not os.path.isfile(os.devnull)  # noqa: PTH113


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_text_is_limited_after_gunzip(pack, file_of):
    path = file_of(pack(b"a\r\nb\rc" * 100))
    assert read_text(path, 600) == "a\nb\nc" * 100
    with pytest.raises(InputError, match="limit of 599 bytes"):
        read_text(path, 599)


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:12] + b"\xff" * 8 + data[20:]])
def test_damaged_gzip_is_refused(damage, file_of):
    with pytest.raises(InputError, match="given: the gzip data is cut off or damaged"):
        read_text(file_of(damage(gzip.compress(bytes(range(256))))))


def test_checking_a_path_changes_nothing(tmp_path, file_of):
    check_writable(file_of("old"))
    check_writable(tmp_path / "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
    for path in tmp_path, tmp_path / "no" / "folder", tmp_path / ("long" * 100):
        with pytest.raises(InputError, match="cannot write"):
            check_writable(path)
