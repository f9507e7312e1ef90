# Water at rest over a floor that is a mesh, and slopes along both level axes.
version: 1
spacing: 0.01
time: {end: 5}

fluids:
  - box: {min: [0, 0, 0], max: [0.6, 0.2, 0.3]}

solids:
  - {name: tank, box: {min: [0, 0, 0], max: [0.6, 0.2, 0.4]}, container: true, open: [z_max]}
  - {name: slope, mesh: {file: meshes/slope.obj, scale: 0.001}}

probes:
  - {name: deep, pressure: [0.1, 0.1, 0.06]}
  - {name: middle, pressure: [0.3, 0.1, 0.12]}
  - {name: shallow, pressure: [0.5, 0.1, 0.18]}

output: {probes_every: 0.02}
