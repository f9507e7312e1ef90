# A slanted nozzle pours water into an empty bowl. SI units.
version: 1
spacing: 0.004
time: {end: 2}

solids:
  - {name: bowl, box: {min: [0, 0, 0], max: [0.24, 0.16, 0.12]}, container: true, open: [z_max]}

inlets:
  - {center: [0.03, 0.08, 0.18], direction: [1, 0, -1], radius: 0.016, discharge: "t < 1.5 ? 0.0008 : 0"}

probes:
  - {name: level, height: [0.06, 0.04]}
