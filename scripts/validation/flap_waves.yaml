# The flume of box_in_waves.yaml without its box, and cut short. The case gives the flap its record.
version: 1
dimensions: 2
spacing: 0.005
time: {end: 8.2}

fluids:
  - box: {min: [0, 0], max: [4.8, 0.4]}

solids:
  - {name: flume, box: {min: [-0.3, 0], max: [4.8, 0.6]}, container: true, open: [y_max]}
  - name: flap
    box: {min: [-0.02, 0], max: [0, 0.6]}
    motion: {rotation: {center: [0, 0], degrees: 0}}

absorbers:
  - box: {min: [3.2, 0], max: [4.8, 0.6]}

probes:
  - {name: before, height: 1.16}
  - {name: behind, height: 2.66}

output: {probes_every: 0.01, frames_every: 0}
