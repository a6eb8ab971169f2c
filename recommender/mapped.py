"""Pickles whose arrays are mapped into memory, not read (PEP 574). Each process's changes to them stay its own."""

import mmap
import pickle
from typing import Any, BinaryIO

ALIGNMENT = 64


def dump(value: Any, file: BinaryIO) -> None:
    buffers: list[pickle.PickleBuffer] = []
    outline = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    pickle.dump((outline, [buffer.raw().nbytes for buffer in buffers]), file)
    for buffer in buffers:
        file.write(bytes(-file.tell() % ALIGNMENT))
        file.write(buffer.raw())


def load(file: BinaryIO) -> Any:
    """Like any pickle, the file can run code. The caller must know where it came from."""
    outline, sizes = pickle.load(file)
    memory, buffers, end = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)), [], file.tell()
    for size in sizes:
        end += -end % ALIGNMENT + size
        buffers.append(memory[end - size : end])
    return pickle.loads(outline, buffers=buffers)
