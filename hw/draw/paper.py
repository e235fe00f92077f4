"""A board cut into four overlapping tiles, each of which fits a home printer's page."""

from hw.draw.board import SIZE_MM

#: Width and height in millimetres.
PAPERS = {"A4": (210, 297), "Letter": (215.9, 279.4)}
OVERLAP_MM = 10
TILE_MM = SIZE_MM // 2 + OVERLAP_MM
_TILES = {"top left": (0, 0), "top right": (1, 0), "bottom left": (0, 1), "bottom right": (1, 1)}


def tiled(board: str, name: str, paper: str) -> str:
    """HTML that prints as four pages."""
    width, height = PAPERS[paper]
    art = board.replace(f'"{SIZE_MM}mm"', f'"{SIZE_MM}"')  # here one unit is a millimetre
    left, top, middle = (width - TILE_MM) / 2, 45, SIZE_MM / 2
    pages = []
    for tile, (column, row) in _TILES.items():
        x, y = column * (SIZE_MM - TILE_MM), row * (SIZE_MM - TILE_MM)
        pages.append(
            f'<svg width="{width}mm" height="{height - 1}mm" viewBox="0 0 {width} {height - 1}">'
            f'<g transform="translate({left} {top})" font-size="3.6">'
            f'<text y="-16" font-size="6">popdome board, {name}: {tile}</text>'
            '<text y="-8">Cut along the dashed lines where this sheet lies on top of another.'
            "</text>"
            f'<svg width="{TILE_MM}" height="{TILE_MM}" viewBox="{x} {y} {TILE_MM} {TILE_MM}">{art}'
            f'<path d="M{middle} 0V{SIZE_MM}M0 {middle}H{SIZE_MM}" stroke="#000" '
            'stroke-width="0.15" stroke-dasharray="2 2"/></svg>'
            f'<path d="M0 {TILE_MM + 12}v3h100v-3" fill="none" stroke="#000" stroke-width="0.3"/>'
            f'<text y="{TILE_MM + 21}">Print on {paper} at 100%. This bar must be 100 mm.</text>'
            "</g></svg>"
        )
    return (
        f"<title>popdome board: {name}</title>"
        f"<style>@page {{ size: {width}mm {height}mm; margin: 0 }}"
        "body { margin: 0; font-family: sans-serif } body > svg { display: block }"
        f"body > svg + svg {{ break-before: page }}</style>{''.join(pages)}"
    )
