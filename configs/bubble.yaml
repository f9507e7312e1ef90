# A bubble rises in a thick liquid: case 1 of Hysing et al. (2009), whose numbers are read as SI units.
version: 1
dimensions: 2
spacing: 0.0125
gravity: [0, -0.98]
time: {end: 3}

materials:
  liquid: {density: 1000, kinematic_viscosity: 0.01, surface_tension: 24.5}
  gas: {density: 100, kinematic_viscosity: 0.01}

fluids:
  - {material: liquid, box: {min: [0, 0], max: [1, 2]}}
  - {material: gas, sphere: {center: [0.5, 0.5], radius: 0.25}}

solids:
  - {name: sides, box: {min: [0, 0], max: [1, 2]}, container: true, wall: free_slip}
  - {name: floor, box: {min: [0, -0.03], max: [1, 0]}}
  - {name: lid, box: {min: [0, 2], max: [1, 2.03]}}

view: {color: material}
