"""The flash of one simulated or emulated board, and where its contents come from."""

import errno
from collections.abc import Mapping
from pathlib import Path

from host_sim.devices.catalog import HANDHELDS, PROFILED, handheld
from host_sim.devices.flash import Flash
from host_sim.drive import apps, build, compiler, names, needs, record, settings
from host_sim.drive.build import Files
from host_sim.drive.folder import DriveFolder
from host_sim.errors import UserError
from snail.saves.layout import CAPACITY, capacity_on

_SIZES_MB: list[float] = [1, 2, 8]  # a Pico's drive, or a larger one for what does not fit on that
_SPARE_MB = 0.3  # for the saves, and for what rounding files up to clusters takes


def _is_library(name: str) -> bool:
    """Whether this is the path of one of Snailbox's own modules, or of one that it brings."""
    is_module = name.startswith("lib/") and name.endswith(".py")
    return is_module and (name.startswith("lib/snail/") or name in build.firmware())


def _with_this_release(files: Files, can_run_mpy: bool) -> Files:
    """A built folder's files, with this release's firmware if its own cannot run here.

    That is so if it is an earlier release's, or is compiled and the PC is to run it. A source file
    that the user has edited stays.
    """
    ours, shipped = build.firmware(), record.Shipped(files.get)
    api = "lib/snail/__init__.py"
    is_earlier = files.get(api) != ours[api] and shipped.includes(api, files.get(api))
    if not is_earlier and (can_run_mpy or build.COMPILED_MARK not in files):
        return files

    def is_replaced(name: str) -> bool:
        if name.endswith(".mpy"):
            return _is_library(name.removesuffix(".mpy") + ".py")
        return build.is_firmware(name) and shipped.includes(name, files[name])

    return dict(ours) | {name: data for name, data in files.items() if not is_replaced(name)}


class LoadedDrive:
    """A new build or a kept folder, with the app and the settings of this run laid over it.

    Only what the board itself writes goes back to the folder.
    """

    def __init__(
        self,
        app: str | Path | None = None,
        panel: str | None = None,
        folder: str | Path | None = None,
        files: Mapping[str, bytes | str | None] | None = None,
        keys: Mapping[str, str] | None = None,
        nvm_size: int | None = None,
        *,
        precompiled: bool = False,
        mpy_cross: Path | None = None,
        megabytes: float | None = None,
    ) -> None:
        """`files` adds files, or removes those that it maps to None; `keys` are settings.

        With `precompiled`, the library is compiled after that, as `snail install` would do it, by
        `mpy_cross` if one is given. Without it the library is source, which the simulator needs.
        `megabytes` is the size of the drive. By default it is a Pico's, or larger if need be.
        """
        self._is_small = capacity_on(int((megabytes or 1) * 2**20)) < CAPACITY
        self._precompiled = precompiled or mpy_cross is not None
        self._compiler, self.note = compiler.choose(not self._precompiled, mpy_cross)
        """`note` says why the library is source after all, if it is."""
        self.keys = dict(keys or {})
        self._fitted = (panel or "").lower()
        if panel:
            handheld(panel)
        self.folder = DriveFolder(Path(folder), panel or "oled") if folder else None
        self._extra = dict(files or {})
        self.app_file: Path | None = None
        if app:
            on_drive = {name.lower() for name in self._gather()}
            name = str(app).lower().removesuffix(".py")
            if (
                apps.is_path(app)
                or Path(f"{app}.py").is_file()
                or f"apps/{name}.py" not in on_drive
            ):
                self.app_file = apps.locate(app)
                name = self.app_file.name
            self.keys["SNAIL_START"] = name
        self.files = self._gather()
        """The drive's files as the PC last knew them."""
        nvm = self.folder.nvm() if self.folder else None
        needed = sum(map(len, self.files.values())) / 2**20 + _SPARE_MB
        roomy = [size for size in _SIZES_MB if size >= needed] or _SIZES_MB[-1:]
        for size in [megabytes] if megabytes else roomy:
            try:
                self.flash = Flash(self.files, nvm, nvm_size, size, handheld(self.panel).port)
                break
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise UserError(f"{folder or app} cannot be a drive: {error}.") from None
        else:
            raise UserError(
                f"{folder or app or 'Snailbox'} does not fit this board's drive of "
                f"{size * 1024:.0f} KB, or has too many files in its root. Move some out."
            )
        self._kept = self.flash.changes

    @property
    def settings(self) -> dict[str, str]:
        return settings.read(self.files.get("settings.toml", b""))

    @property
    def panel(self) -> str:
        """The panel to fit. If the settings name none that exists, the firmware will say so."""
        name = self._fitted or self.settings.get("SNAIL_PANEL", "").lower()
        return name if name in HANDHELDS else "oled"

    def _gather(self) -> Files:
        if self.folder:
            files = _with_this_release(self.folder.files(), self._precompiled)
        else:
            files = build.build()
        if self._is_small and not self.folder:  # as `snail install` fills such a drive
            files = needs.for_a_small_drive(self._fitted or "oled", files)
        app_files = apps.files_of(self.app_file) if self.app_file else {}
        names.check(app_files, self.app_file)
        names.check((name.lstrip("/") for name in self._extra), "`files`")
        extra = self._extra | app_files
        spelling = {name.lower(): name for name in files}  # FAT ignores case
        for name, data in extra.items():
            files.pop(spelling.get(name.lower(), name), None)
            if data is not None:
                files[name] = data.encode() if isinstance(data, str) else data
        keys, toml = self.keys, files.get("settings.toml", b"")
        # As in `snail build`, a default is not written down, unless to overrule the file.
        is_default = self._fitted == "oled" or self._fitted in PROFILED
        if self._fitted and (not is_default or "SNAIL_PANEL" in settings.read(toml)):
            keys = {"SNAIL_PANEL": self._fitted} | keys
        if keys:
            files["settings.toml"] = settings.changed(toml, keys)
        if self._compiler:
            library = {name: files.pop(name) for name in list(files) if _is_library(name)}
            files |= self._compiler.compile_files(library)
        return files

    def keep(self) -> None:
        """Write to the folder what the board has changed."""
        if self.folder and self.flash.changes != self._kept:
            self._kept = self.flash.changes
            now = self.flash.files()
            nvm = bytes(self.flash.nvm[:]) if self.flash.nvm else b""
            self.folder.keep(self.files, now, nvm)
            self.files = now

    def edits(self) -> dict[str, bytes | None]:
        """The files that have changed on the PC, or gone from it, since `copy` last ran."""
        self.keep()
        try:
            now = self._gather()
        except OSError:  # an editor is half way through saving
            return {}
        paths = now.keys() | self.files.keys()
        return {name: now.get(name) for name in paths if now.get(name) != self.files.get(name)}

    def copy(self, edits: Mapping[str, bytes | None]) -> None:
        """Write and delete files as a PC does."""
        for name, data in sorted(edits.items(), key=lambda edit: edit[1] is not None):
            if data is None:
                self.flash.delete(name)
                self.files.pop(name, None)
            else:
                self.flash.write(name, data)
                self.files[name] = data
