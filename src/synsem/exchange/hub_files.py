"""Finds the files of a Hugging Face model, in a downloaded folder or on the hub."""

import re
from http import HTTPStatus
from pathlib import Path, PurePosixPath

from synsem.common.errors import SynsemError
from synsem.io.files import read_json

PREFIX = "hf:"
CONFIG = "config.json"
MODULES = "modules.json"  # sentence-transformers lists a model's stages here, each with its subfolder


def check_name(name: str) -> tuple[str, str | None]:
    """The repository and the revision in hf:OWNER/NAME@REVISION."""
    match = re.fullmatch(rf"{PREFIX}((?:[\w.-]+/)?[\w.-]+)(?:@(\S+))?", name)
    if not match:
        raise SynsemError(f"{name} is not the name of a model. Write {PREFIX}OWNER/NAME, or name a downloaded folder.")
    return match[1], match[2]


class _UnavailableError(SynsemError):
    """A file is not in the cache, and the hub cannot be asked whether it exists."""


class ModelFiles:
    """The files of one model. `name` is what the user called it, and `commit` is its version on the hub."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.commit: str | None = None
        self._subfolder = PurePosixPath()

    def _get(self, file: str) -> Path | None:
        """The path of a file that is named from the model's top folder, or None if there is no such file."""
        raise NotImplementedError

    def find(self, *alternatives: str) -> Path | None:
        """The first of these files that the model has.

        The cache need not record that a file does not exist. So offline, the first that it holds is used.
        """
        unavailable = None
        for file in alternatives:
            wanted = self._subfolder / file
            if wanted.is_absolute() or ".." in wanted.parts:
                raise SynsemError(f"{self.name} refers to {wanted}, which is outside it. Download the model again.")
            try:
                path = self._get(str(wanted))
            except _UnavailableError as error:
                unavailable = unavailable or error
                continue
            if path:
                return path
        if unavailable:
            raise unavailable
        return None

    def _enter_first_module(self, description: Path | None) -> None:
        """A sentence-transformers model with no config.json has its embeddings in the subfolder of its first stage."""
        if description and description.name == MODULES:
            self._subfolder = PurePosixPath(read_json(description)[0]["path"])


class FolderFiles(ModelFiles):
    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder))
        self._folder = folder
        self._enter_first_module(self.find(CONFIG, MODULES))

    def _get(self, file: str) -> Path | None:
        path = self._folder / file
        return path if path.is_file() else None


class HubFiles(ModelFiles):
    """Each file is downloaded into the hub's cache when it is asked for. All come from one commit."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._repository, self._revision = check_name(name)
        description = self.find(CONFIG, MODULES)
        if not description:
            raise SynsemError(f"The hub has no {CONFIG} or {MODULES} for {name}. Check the name and any @COMMIT.")
        self.commit = self._revision = description.parent.name  # the cache names each snapshot by its commit
        self._enter_first_module(description)

    def _get(self, file: str) -> Path | None:
        from huggingface_hub import _CACHED_NO_EXIST, errors, hf_hub_download, try_to_load_from_cache

        try:
            if try_to_load_from_cache(self._repository, file, revision=self._revision) is _CACHED_NO_EXIST:
                return None
            return Path(hf_hub_download(self._repository, file, revision=self._revision))
        except Exception as error:  # the hub's HTTP client has errors of its own
            not_cached = isinstance(error, errors.LocalEntryNotFoundError)
            cause = (error.__cause__ or error) if not_cached else error

        status = cause.response.status_code if isinstance(cause, errors.HfHubHTTPError) else None
        if status == HTTPStatus.NOT_FOUND:
            return None
        if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):  # 401 is also its answer to an unknown name
            raise SynsemError(
                f"The hub refused {file} of {self.name} (HTTP {status}). Check the name. For a private or gated model, "
                "accept its terms and run `hf auth login`. A proxy may also be blocking the file."
            )
        if isinstance(cause, errors.OfflineModeIsEnabled):
            raise _UnavailableError(
                f"{file} of {self.name} is not in the cache, and HF_HUB_OFFLINE is set. "
                "Load the model once without that variable, or name a downloaded folder."
            )
        reason = f"HTTP {status}" if status else type(cause).__name__
        message = (
            f"Could not download {file} of {self.name} ({reason}). "
            "Check the name, the network and the free space, or name a downloaded folder."
        )
        if not_cached and not status:
            raise _UnavailableError(message)
        raise SynsemError(message)
