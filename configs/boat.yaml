# A boat from a mesh file rides irregular waves from a flap. An absorber takes the place of a beach.
version: 1
spacing: 0.02
time: {end: 8}

solver: {pressure: implicit}

fluids:
  - box: {min: [0, 0, 0], max: [3.4, 0.7, 0.3]}

solids:
  - {name: flume, box: {min: [-0.3, 0, 0], max: [3.4, 0.7, 0.5]}, container: true, open: [z_max]}
  - name: flap
    box: {min: [-0.06, 0, 0], max: [0, 0.7, 0.5]}
    motion:
      waves: {type: flap, spectrum: jonswap, height: 0.08, period: 1.0, depth: 0.3, seed: 3}
  - name: boat
    mesh: {file: meshes/hull.obj, scale: 0.001, rotate: [0, 0, 15], translate: [1.1, 0.35, 0.25]}
    floating: {density: 420, center_of_mass: [1.15, 0.363, 0.29]}

absorbers:
  - box: {min: [2.2, 0, 0], max: [3.4, 0.7, 0.5]}

probes:
  - {name: wave, height: [0.5, 0.35]}
  - {name: boat, pose: boat}
  - {name: load, force: boat}

view: {style: water}
