# A lid drives the fluid in a square cavity at Re 100. For Re 1000, take a tenth of the viscosity and 60 s. SI units.
version: 1
dimensions: 2
spacing: 0.01
gravity: [0, 0]
time: {end: 15}

materials:
  water: {density: 1000, kinematic_viscosity: 0.01}

fluids:
  - box: {min: [0, 0], max: [1, 1]}

solids:
  - {name: cavity, box: {min: [0, 0], max: [1, 1]}, container: true, open: [y_max]}
  - {name: lid, box: {min: [-0.03, 1], max: [1.03, 1.03]}, surface_velocity: [1, 0]}

probes:
  - {name: middle, velocity: [0.5, 0.5]}
