"""The compiled simulator. Its modules import Numba, so import them only to play."""
