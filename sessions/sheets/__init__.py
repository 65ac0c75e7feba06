"""The one reader of people's tables: playtest sheets, forms, class lists and gradebooks.

`files` turns bytes into grids of cells, `header` finds a grid's headings, and a `Table` has the
columns under them. Each `Column` knows what its values look like (`shapes`). Whoever wants the
table then decides what each column is, and the user sees that in a preview and can change it.
"""
