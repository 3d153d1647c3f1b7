"""Themed plots with read-outs. Only `plot` imports pyqtgraph, which is slow to import."""
