# At the base height, exp(-1) of green light survives 10 units.
version: 1
camera:
  file: lamp.gltf
  name: eye
  fps: 30
  hfov: 50
aerial:
  density: 0.1
  haziness: 0.5
  height_falloff: 0.1
  base_height: 2
  sun: [0, 1, 1]
environment:
  rotation: 30
  intensity: 1
  sun: true
  glow: 1
  sky:
    turbidity: 2
    elevation: 30
    albedo: 0.2
    resolution: 64
    clouds:
      preset: fair
      coverage: 0
      density: 1
      scale: 1
      tallness: 0.5
      phase: 1
