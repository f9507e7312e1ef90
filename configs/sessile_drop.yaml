# A weightless drop of water draws itself up on a floor that repels it. SI units.
version: 1
dimensions: 2
spacing: 0.0002
gravity: [0, 0]
time: {end: 1}
domain: {min: [-0.02, -0.003], max: [0.02, 0.01]}

materials:
  water: {surface_tension: 0.072}

fluids:
  - sphere: {center: [0, 0], radius: 0.003}

solids:
  - {name: floor, box: {min: [-0.02, -0.004], max: [0.02, 0]}, contact_angle: 120}

probes:
  - {name: top, front: [0, 1]}

view: {color: pressure}
