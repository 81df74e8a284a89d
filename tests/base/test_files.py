import os

import pytest

from lifelab import InputError
from lifelab.base.files import atomic_writer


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
