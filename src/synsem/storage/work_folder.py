"""The lock on a model's destination, and the folder for the files of a training run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from synsem.common.errors import SynsemError
from synsem.common.paths import PathLike
from synsem.io.files import remove
from synsem.storage import stored


@contextmanager
def work_folder(out: PathLike) -> Iterator[Path]:
    """Lock a model's destination, and yield a hidden folder beside it for the files of the run.

    The folder outlives an interruption, and an error too if it holds parses, which are slow to make again.
    """
    stored.check_destination(out := Path(out).expanduser().resolve())
    work = out.with_name(f".{out.name}.work")
    lock = FileLock(f"{work}.lock")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise SynsemError(f"Another process is training a model into {out}. Wait for it, or name another.") from None
    except OSError as error:
        cause = f"{error.filename} is a file" if isinstance(error, FileExistsError) else error.strerror
        raise SynsemError(f"Could not make {out}: {cause}. Name a folder that you can write to.") from None
    try:
        yield work
        remove(work)
    except SynsemError:
        if not any(work.glob("*.conllu.gz")):
            remove(work)
        raise
    finally:
        Path(lock.lock_file).unlink(missing_ok=True)
        lock.release()
