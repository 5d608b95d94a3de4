# A white wall 10 away in black fog: exp(-1) of it survives, and the exposure doubles that.
version: 1
camera:
  position: [0, 0, 10]
  target: [0, 0, 0]
  up: [0, 1, 0]
  world_up: [0, 1, 0]
  target_distance: 10
  near: 1
  far: 100
  ortho_height: 1
fog:
  color: [0, 0, 0]
  density: {keys: {1: 0.1, 3: 0.3}}
  height_falloff: 0
  base_height: 0
  albedo: 1
background: "#000000"
objects:
  - type: box
    position: [0, 0, -1]
    scale: [9, 9, 2]
    material: unlit
    color: [1, 1, 1]
output:
  size: [1, 1]
  samples: 1
  blend: linear
  exposure: 1
  tonemap: none
  transmittance: t.#.pfm
  inscatter: l.#.pfm
  depth: z.#.pfm
