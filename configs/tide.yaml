# The sea behind an outlet rises and falls. It floods a beach, tops a bar, and leaves a lagoon behind. SI units.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 20}

fluids:
  - polygon: [[0, 0], [0.45, 0], [0.45, 0.1], [0, 0.1]]

solids:
  - {name: basin, box: {min: [0, 0], max: [1.2, 0.35]}, container: true, open: [y_max]}
  - {name: bar, polygon: [[0.2, 0], [1.2, 0], [1.2, 0.08], [0.85, 0.08], [0.65, 0.16], [0.55, 0.16]]}

outlets:
  - {center: [0, 0.175], direction: [-1, 0], size: 0.35, level: "0.17 - 0.07*cos(2*pi*t/20)"}

probes:
  - {name: sea, height: 0.1}
  - {name: lagoon, height: 1.05}
