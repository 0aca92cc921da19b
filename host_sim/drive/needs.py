"""Which of a drive's files a board with one particular panel can do without."""

from collections.abc import Mapping

from host_sim.drive.build import Files


def only_for(panel: str, files: Mapping[str, bytes]) -> Files:
    return dict(files)
