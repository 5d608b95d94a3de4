# The keys that the other scenes exclude. exp(-1) survives 10 units.
version: 1
camera:
  fov: 40
aerial: 0
ramp:
  curve: exp
  density: 0.1
environment:
  file: t.1.pfm
  ring: 12
depth:
  kind: relative
  range: [2, 20]
