# A dam breaks in a sealed tank of air. The wave curls back from the far wall, and traps some. SI units.
version: 1
dimensions: 2
spacing: 0.008
time: {end: 1.2}

materials:
  air: {density: 1.2, kinematic_viscosity: 1.5e-5}

fluids:
  - {material: air, box: {min: [0, 0], max: [0.8, 0.4]}}
  - {material: water, box: {min: [0, 0], max: [0.304, 0.152]}}

solids:
  - {name: tank, box: {min: [0, 0], max: [0.8, 0.4]}, container: true}

probes:
  - {name: wall, pressure: [0.8, 0.04]}

view: {color: material}
