"""A link as a QR code."""

from functools import lru_cache

from markupsafe import Markup


@lru_cache(maxsize=256)
def qr_code(url: str) -> Markup:
    import segno  # it is slow to load, and a student's pages have no such code

    drawing = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=3)
    return Markup('<div class="bl-qr" role="img" aria-label="QR code">{}</div>').format(
        Markup(drawing)
    )
