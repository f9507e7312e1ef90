# Water runs along an open channel and over a sill, from an inlet to an outlet that holds the level. SI units.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 20}

fluids:
  - {box: {min: [0, 0], max: [2, 0.2]}, velocity: [0.3, 0]}

solids:
  - {name: channel, box: {min: [0, 0], max: [2, 0.4]}, container: true, open: [y_max]}
  - {name: sill, polygon: [[0.8, 0], [1.2, 0], [1.05, 0.04], [0.95, 0.04]]}

inlets:
  - {center: [0, 0.1], direction: [1, 0], size: 0.2, discharge: 0.06}
outlets:
  - {center: [2, 0.2], direction: [1, 0], size: 0.4, level: 0.2}

probes:
  - {name: before, discharge: {center: [0.5, 0.2], direction: [1, 0], size: 0.4}}
  - {name: after, discharge: {center: [1.5, 0.2], direction: [1, 0], size: 0.4}}
  - {name: depth, height: 1.5}
