# Three boxes of a quarter, a half and three quarters of the water's density find their draughts.
version: 1
spacing: 0.01
time: {end: 8}

fluids:
  - box: {min: [0, 0, 0], max: [1.1, 0.34, 0.2]}

solids:
  - {name: tank, box: {min: [0, 0, 0], max: [1.1, 0.34, 0.32]}, container: true, open: [z_max]}
  - {name: light, box: {min: [0.1, 0.07, 0.16], max: [0.3, 0.27, 0.26]}, floating: {density: 250}}
  - {name: medium, box: {min: [0.45, 0.07, 0.17], max: [0.65, 0.27, 0.27]}, floating: {density: 500}}
  - {name: heavy, box: {min: [0.8, 0.07, 0.14], max: [1.0, 0.27, 0.24]}, floating: {density: 750}}

probes:
  - {name: light, pose: light}
  - {name: medium, pose: medium}
  - {name: heavy, pose: heavy}

output: {probes_every: 0.02}
