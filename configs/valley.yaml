# A dam gives way, and its reservoir floods a winding valley. The terrain is made up, in map coordinates.
version: 1
spacing: 1.5
time: {end: 40}

fluids:
  - pool: {level: 436, point: [512060, 4710105]}

solids:
  - {name: ground, terrain: {file: terrain/valley.asc}, manning: 0.035}
  - name: dam
    box: {min: [512140, 4710020, 405], max: [512146, 4710180, 438]}
    without: [box: {min: [512139, 4710088, 404], max: [512147, 4710118, 439]}]
  - name: breach
    box: {min: [512140, 4710088, 405], max: [512146, 4710118, 438]}
    motion: {translation: [0, 0, "-34*sin(pi*min(t, 4)/8)^2"]}

probes:
  - {name: reservoir, height: [512100, 4710115]}
  - {name: village, height: [512330, 4710080]}
  - {name: outflow, discharge: {center: [512170, 4710100, 425], direction: [1, 0, 0], size: [120, 40]}}

view: {style: water, camera: {azimuth: -35, elevation: 35}}
