# A weightless drop of water, 1 mm in radius, is set swinging between long and flat. SI units.
version: 1
spacing: 0.0000625
gravity: [0, 0, 0]
time: {end: 0.035}

materials:
  water: {surface_tension: 0.072}

fluids:
  - sphere: {center: [0, 0, 0], radius: 0.001}
    velocity: ["-30*x", "-30*y", "60*z"]

probes:
  - {name: inside, pressure: [0, 0, 0]}
  - {name: pole, front: [0, 0, 1]}

view: {color: pressure}
