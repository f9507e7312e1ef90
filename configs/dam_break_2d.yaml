# A column of water, a = 57.15 mm wide and 2a high, collapses onto a dry floor (Martin and Moyce 1952).
# It is 40 spacings across, and the front does not reach the far wall. SI units.
version: 1
dimensions: 2
spacing: 0.00142875
time: {end: 0.5}

fluids:
  - box: {min: [0, 0], max: [0.05715, 0.1143]}

solids:
  - name: channel
    box: {min: [0, 0], max: [1.2, 0.15]}
    container: true
    open: [y_max]

probes:
  - {name: front, front: [1, 0]}

output: {probes_every: 0.002, frames_every: 0.01}
