"""The models' equations, compiled by Numba. A kernel takes and returns arrays, and reads no files or config.

    cbow.py, skipgram.py, glove.py, pas.py       each family's equations
    single.py, hogwild.py, deterministic.py      the three values of the setting `parallel`, for the window models
    simd.py, atomics.py, prefetch.py             what the CPU offers

Two habits serve speed. `count += int(condition)` counts without a branch that the CPU could mispredict. An index
of type `np.uint64` spares Numba the check for a negative one.
"""
