"""Prints the seconds of one stream-power step, with pits resolved. Usage: fastscape.py HEIGHTS.f32 SIDE CELL_M"""

import statistics
import sys
import time

import fastscapelib as fs
import numpy

ROUNDS = 9


def main(file: str, side: int, cell_m: float) -> None:
    heights = numpy.fromfile(file, "<f4").reshape(side, side).astype(float)
    grid = fs.RasterGrid([side, side], [cell_m, cell_m], fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver()])
    eroder = fs.SPLEroder(graph, k_coef=2e-4, area_exp=0.5, slope_exp=1.0)
    seconds = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        graph.update_routes(heights)
        eroder.erode(heights, graph.accumulate(1.0), 100.0)
        seconds.append(time.perf_counter() - started)
    print(statistics.median(seconds))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]))
