# A packet of waves from a flap tosses a floating box, in the flume of Hadzic et al. (2005).
# The flap's motion here is a formula like the experiment's; scripts/validate uses the recorded one.
version: 1
dimensions: 2
spacing: 0.005
time: {end: 10}

fluids:
  - box: {min: [0, 0], max: [8, 0.4]}

solids:
  - {name: flume, box: {min: [-0.3, 0], max: [10, 0.6]}, container: true, open: [y_max]}
  - {name: beach, polygon: [[4, 0], [10, 0], [10, 0.6]]}
  - name: flap
    box: {min: [-0.02, 0], max: [0, 0.6]}
    motion:
      rotation: {center: [0, 0], degrees: "4*exp(-(t - 4.8)^2/4)*sin(17*t - t^2)"}
  - {name: box, box: {min: [2.06, 0.37], max: [2.16, 0.42]}, floating: {density: 680}}

probes:
  - {name: before, height: 1.16}
  - {name: behind, height: 2.66}
  - {name: box, pose: box}

output: {probes_every: 0.01}
