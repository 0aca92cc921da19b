"""Boards to plug in: one that is a folder, and one that is a FAT image."""

import pytest

from host_sim.devices.flash import Flash
from tests.usb.fat_drive import FatDrive, new_files


@pytest.fixture
def fat_board():
    def make(files=None, image=None):
        return FatDrive(Flash.from_image(image) if image else Flash(new_files() | (files or {})))

    return make


@pytest.fixture
def folder_board(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda handle: None)  # slow, and a folder shows no difference

    def make(name="CIRCUITPY", files=None, **about):
        for path, data in (new_files(**about) | (files or {})).items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_bytes(data)
        return tmp_path / name

    return make


@pytest.fixture
def contents():
    def read(folder):
        files = (path for path in folder.rglob("*") if path.is_file())
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    return read


@pytest.fixture(autouse=True)
def mounts(monkeypatch, tmp_path):
    """The PC's mount table, and its simulator's folder. No test can reach real ones."""
    table = []
    monkeypatch.setattr("psutil.disk_partitions", lambda all: table)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    return table
