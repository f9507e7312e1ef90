# A dam break against a PVC cube, as DualSPHysics's example sets it up. A case may stack two more on it.
version: 1
spacing: 0.0125
time: {end: 1.8}

fluids:
  - box: {min: [-1, -0.35, 0], max: [0, 0.35, 0.4]}

solids:
  - {box: {min: [-1, -0.35, 0], max: [4, 0.35, 0.6]}, container: true, open: [z_max]}
  - name: bottom
    box: {min: [1.7, -0.075, 0], max: [1.85, 0.075, 0.15]}
    floating: {mass: 2.7, friction: 0.15, restitution: 0.6}

probes:
  - {name: bottom, pose: bottom}

output: {frames_every: 0}
