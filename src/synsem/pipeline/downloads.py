"""What the rule `download` is given."""

import re
from dataclasses import dataclass
from pathlib import Path

from synsem.io.downloads import Resource

DOWNLOADS = "resources/downloads"


@dataclass(frozen=True)
class Download:
    resource: Resource
    accepted: bool  # whether the user has accepted its licence, if it asks for that

    @property
    def file_name(self) -> str:
        """The name of the rule's output. It keeps the download's endings, which say what format it has."""
        if self.resource.get("only_members"):
            return "members.zip"
        return re.sub(r"[^\w.-]", "-", Path(self.resource["file"]).name)


def forget_other_versions(link: str) -> None:
    """Remove the links of a resource's other addresses or checksums, since a new version takes their file's place."""
    folder = Path(link).parent
    name = folder.name.rpartition("-")[0]
    for other in Path("results", "sources").glob("*/*"):
        if other.is_symlink() and other.parent != folder and other.parent.name.rpartition("-")[0] == name:
            other.unlink()
