"""From a file as people really save it to the arrays that `core` trains on, and back to files.

Reading order: table, reading, modelling, export. Nothing here knows Streamlit or Plotly.
"""

from .load import read_table
from .table import ReadOptions, Table

__all__ = ["ReadOptions", "Table", "read_table"]
