# Heat soaks from a hot wall, through a slab of still mercury, to a cold one. SI units.
version: 1
dimensions: 2
spacing: 0.0005
gravity: [0, 0]
time: {end: 30}

domain: {periodic: [y]}

materials:
  mercury: {density: 13500, kinematic_viscosity: 1.1e-7, conductivity: 8.5, specific_heat: 140}

fluids:
  - {material: mercury, box: {min: [0, 0], max: [0.02, 0.005]}, temperature: 300}

solids:
  - {name: hot, box: {min: [-0.002, 0], max: [0, 0.005]}, temperature: 400}
  - {name: cold, box: {min: [0.02, 0], max: [0.022, 0.005]}, temperature: 300}

probes:
  - {name: near, temperature: [0.005, 0.0025]}
  - {name: middle, temperature: [0.01, 0.0025]}
  - {name: far, temperature: [0.015, 0.0025]}

view: {color: temperature}
