# A body force drives oil between two plates, to a parabolic profile. SI units.
version: 1
dimensions: 2
spacing: 0.0025
gravity: [0.08, 0]
time: {end: 10}

domain: {periodic: [x]}

materials:
  oil: {density: 1000, kinematic_viscosity: 0.001}

fluids:
  - {material: oil, box: {min: [0, -0.05], max: [0.05, 0.05]}}

solids:
  - {name: channel, box: {min: [0, -0.05], max: [0.05, 0.05]}, container: true}

probes:
  - {name: centre, velocity: [0.025, 0]}
