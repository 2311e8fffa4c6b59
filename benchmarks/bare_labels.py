"""The printing baseline: 304 grids with QR codes from bare reportlab and qrcode, a rectangle a module."""

import sys

import qrcode
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

canvas = Canvas(sys.argv[1])
for number in range(304):
    x, y = (10 + number % 4 * 48) * mm, (10 + number % 32 // 4 * 33) * mm
    canvas.grid([x + n * 9 * mm for n in range(4)], [y + n * 9 * mm for n in range(4)])
    canvas.drawString(x + 30 * mm, y + 22 * mm, f"C{number}")
    code = qrcode.QRCode(version=1, error_correction=qrcode.ERROR_CORRECT_M, border=0, mask_pattern=2)
    code.add_data(f"BOX{number}")
    for row, modules in enumerate(code.get_matrix()):
        for column, dark in enumerate(modules):
            if dark:
                canvas.rect(x + (30 + column * 0.6) * mm, y + (13 - row * 0.6) * mm, 0.6 * mm, 0.6 * mm, 0, 1)
    if number % 32 == 31:
        canvas.showPage()
canvas.save()
