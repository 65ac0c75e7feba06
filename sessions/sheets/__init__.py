"""The one reader of people's tables: playtest sheets, forms, class lists and gradebooks.

`files` turns bytes into grids of cells, `table` finds the headings and rows in a grid, and each
`Column` says what its values look like. Whoever wants the table then proposes what each column is
(`proposals`), which the user sees and can change.
"""
