# Evenly spaced stops in the Oklab colour space (Ottosson 2020): [lightness, chroma, hue in degrees].
# The lightness changes by equal amounts, so that equal steps in a quantity look equal, in grey print too.
ocean: [[0.36, 0.14, 264], [0.48, 0.13, 250], [0.60, 0.11, 228], [0.72, 0.115, 195], [0.84, 0.14, 150], [0.96, 0.14, 105]]
ember: [[0.34, 0.13, 290], [0.46, 0.16, 322], [0.58, 0.18, 2], [0.70, 0.17, 38], [0.82, 0.14, 73], [0.94, 0.13, 102]]
# For a quantity with a sign. It is lightest at zero.
balance: [[0.42, 0.15, 260], [0.63, 0.12, 245], [0.84, 0, 0], [0.63, 0.14, 40], [0.42, 0.15, 25]]
# Not blended: one stop for each material or curve in turn.
categories: [[0.62, 0.14, 248], [0.73, 0.15, 60], [0.68, 0.14, 160], [0.63, 0.18, 15], [0.62, 0.15, 305], [0.8, 0.14, 100], [0.76, 0.1, 205], [0.76, 0.11, 345]]
# For the pressure on solids. It is lightest at zero, so that what is dry stays pale.
load: [[0.95, 0.015, 95], [0.85, 0.14, 92], [0.74, 0.16, 58], [0.62, 0.19, 28], [0.49, 0.18, 355], [0.36, 0.14, 310]]
