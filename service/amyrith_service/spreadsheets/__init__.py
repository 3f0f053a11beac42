"""The library as spreadsheets.

An import goes through `grids` (files as rows), `headers`, `body` (which rows are entries), `reading` (cells as values)
and `importing` (values as entries). `workbook` writes the export. Both take their columns from `columns`.
"""
