"""The home page's map."""

from collections.abc import Sequence
from itertools import accumulate

_ASPECT = 2.2  # Of the whole map on a wide screen.
_TILE_ASPECT = 1.7  # Names are wide.


def strips(sizes: Sequence[int]) -> list[range]:
    """Split tiles, largest first, into rows in which they come out closest to a comfortable shape.

    A row's height follows its total and a tile's width its share of the row, so areas are true to the sizes.
    """
    total, rows, start = sum(sizes), [], 0
    while start < len(sizes):
        candidates = list(accumulate(sizes[start : start + 12]))
        count = 1 + min(
            range(len(candidates)),
            key=lambda index: max(
                _misshape(size, candidates[index], total) for size in sizes[start : start + index + 1]
            ),
        )
        if len(sizes) - start - count == 1 and count > 2:  # A tile alone in the last row would be a sliver.
            count += 1
        rows.append(range(start, start + count))
        start += count
    return rows


def _misshape(size: int, row: int, total: int) -> float:
    ratio = (size / row * _ASPECT) / (row / total) / _TILE_ASPECT
    return max(ratio, 1 / ratio)
