# A light fluid rests on one that is ten times as dense. SI units.
version: 1
dimensions: 2
spacing: 0.01
time: {end: 10}

materials:
  light: {density: 100, kinematic_viscosity: 1.0e-5}

fluids:
  - {material: water, box: {min: [0, 0], max: [0.6, 0.25]}}
  - {material: light, box: {min: [0, 0.25], max: [0.6, 0.5]}}

solids:
  - {name: tank, box: {min: [0, 0], max: [0.6, 0.6]}, container: true, open: [y_max]}

probes:
  - {name: floor, pressure: [0.3, 0]}
  - {name: lower, pressure: [0.3, 0.125]}
  - {name: upper, pressure: [0.3, 0.375]}

view: {color: material}
