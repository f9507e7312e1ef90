# Still water in a tank whose floor is a solid of its own. The floor carries the water's weight, 470.9 N.
version: 1
spacing: 0.02
time: {end: 3}

fluids:
  - box: {min: [0, 0, 0], max: [0.4, 0.4, 0.3]}

solids:
  - {name: sides, box: {min: [0, 0, 0], max: [0.4, 0.4, 0.4]}, container: true, open: [z_min, z_max]}
  - {name: floor, box: {min: [-0.06, -0.06, -0.06], max: [0.46, 0.46, 0]}}

probes:
  - {name: load, force: floor}

output: {probes_every: 0.02}
