# A nozzle on a swinging arm sprays into a tray, and a pump draws as much off again. SI units.
version: 1
dimensions: 2
spacing: 0.005
time: {end: 4}

fluids:
  - box: {min: [-0.5, 0], max: [0.5, 0.08]}

solids:
  - {name: tray, box: {min: [-0.5, 0], max: [0.5, 0.3]}, container: true, open: [y_max]}
  - name: arm
    box: {min: [-0.03, 0.35], max: [0.03, 0.5]}
    motion:
      rotation: {center: [0, 0.5], degrees: "30*sin(2*pi*t)"}

inlets:
  - {center: [0, 0.35], direction: [0, -1], size: 0.03, discharge: 0.02, attached_to: arm}
  - {center: [0.35, 0], direction: [0, 1], size: 0.1, discharge: -0.02}

probes:
  - {name: depth, height: -0.4}
