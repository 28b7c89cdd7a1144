"""The lock on a model's destination, and the folder for the files of a training run."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    stored.check_destination(Path(out).expanduser())
    out = Path(out).expanduser().resolve()
    work = out.with_name(f".{out.name}.work")
    lock = FileLock(f"{work}.lock")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise SynsemError(f"Another process is training a model into {out}. Wait for it, or name another.") from None
    except OSError as error:
        raise SynsemError(
            f"Training keeps its checkpoint beside {out}, and cannot write there: {error.strerror}. "
            f"Name a folder one level down, such as {out / 'model'}."
        ) from None
    try:
        yield work
        remove(work)
    except SynsemError:
        if not any(work.glob("*.conllu.gz")):
            remove(work)
        raise
    finally:
        with suppress(PermissionError):  # Windows cannot delete an open file, and there `release` does
            Path(lock.lock_file).unlink(missing_ok=True)
        lock.release()
