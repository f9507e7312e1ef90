# A tsunami runs up the Monai valley, at 1:400 (Matsuyama and Tanaka 2001). z = 0 is the still level.
# The case gives the terrain its file, and the piston its record.
version: 1
spacing: 0.007
time: {end: 21}

fluids:
  - pool: {level: 0, point: [1, 1.7]}

solids:
  - {name: basin, box: {min: [-0.6, 0, -0.135], max: [5.488, 3.388, 0.2]}, container: true, open: [z_max]}
  - name: piston
    box: {min: [-0.05, 0, -0.135], max: [0, 3.388, 0.1]}
    motion: {waves: {spectrum: record, elevation: 0, depth: 0.135}}

probes:
  - {name: gauge5, height: [4.521, 1.196]}
  - {name: gauge7, height: [4.521, 1.696]}
  - {name: gauge9, height: [4.521, 2.196]}

output: {probes_every: 0.05, frames_every: 0}
