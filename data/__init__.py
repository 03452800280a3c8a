"""From a file as people really save it to the arrays that `core` trains on, and back to files.

Reading order: reading (dialect, header, cells, stray_rows, numbers, labels, roles), then
target and dataset, then checks; scoring, spreadsheet and recipe make what is taken away.
Nothing here knows Streamlit or Plotly.
"""

from .reading import read_table
from .table import ReadOptions, Table

__all__ = ["ReadOptions", "Table", "read_table"]
