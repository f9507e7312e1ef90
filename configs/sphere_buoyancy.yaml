# A sphere held under water, with 10 spacings to its radius. By Archimedes, it is lifted by 41.09 N.
version: 1
spacing: 0.01
time: {end: 3}

fluids:
  - box: {min: [0, 0, 0], max: [0.36, 0.36, 0.36]}

solids:
  - {name: tank, box: {min: [0, 0, 0], max: [0.36, 0.36, 0.42]}, container: true, open: [z_max]}
  - {name: ball, sphere: {center: [0.18, 0.18, 0.17], radius: 0.1}}

probes:
  - {name: load, force: ball}

output: {probes_every: 0.02}

view: {clip: {point: [0.18, 0.18, 0], normal: [0, -1, 0]}}
