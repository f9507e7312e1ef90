# Regular waves cross a submerged bar, in the flume of Dingemans (1994).
version: 1
dimensions: 2
spacing: 0.01
time: {end: 52}

fluids:
  - pool: {level: 0.8, point: [1]}

solids:
  - {name: flume, box: {min: [-0.3, 0], max: [46, 1]}, container: true, open: [y_max]}
  - name: piston
    box: {min: [-0.06, 0], max: [0, 1]}
    motion: {waves: {height: 0.04, period: 2.857, depth: 0.8, order: 2, absorb: true}}
  - {name: bar, polygon: [[11.01, 0], [33.07, 0], [27.04, 0.6], [23.04, 0.6]]}

absorbers:
  - box: {min: [38, 0], max: [46, 1]}

output: {probes_every: 0.02, frames_every: 0}
