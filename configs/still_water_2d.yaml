# Water at rest in an open 2D tank, 50 spacings deep, with the default settings. It should stay hydrostatic. SI units.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 10}

fluids:
  - box: {min: [0, 0], max: [0.2, 0.5]}

solids:
  - name: tank
    box: {min: [0, 0], max: [0.2, 0.6]}
    container: true
    open: [y_max]

probes:
  - {name: level, height: 0.1}
  - {name: depth_10cm, pressure: [0.1, 0.4]}
  - {name: depth_20cm, pressure: [0.1, 0.3]}
  - {name: depth_30cm, pressure: [0.1, 0.2]}
  - {name: depth_40cm, pressure: [0.1, 0.1]}
  - {name: floor, pressure: [0.1, 0]}

output: {probes_every: 0.01, frames_every: 0.5}
