"""Bytes to a Table. `grid` runs the steps, which are in this order:

packing, text, workbook    the file as sheets of delimited text (`sheets`)
dialect, header, cells     a sheet's fields, names and rows
stray_rows, totals         the rows that are not data
values                     each column as numbers or labels, with `numbers`, `marks` and `labels`
"""
