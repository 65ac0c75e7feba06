"""As much of ipywidgets as a screen uses, for a browser that has no Jupyter."""


class ValueWidget:
    pass
