# For a disparity map of 10: z = 100 * 0.5 / (10 * 2 + 5) = 2, which 5 % survives.
version: 1
camera:
  intrinsics: [100, 100, 0, 0]
fog:
  visibility: 2
  color: [0, 0, 0]
sun:
  pixel: [0, -50]
  intensity: 3
depth:
  file: z.1.pfm
  channel: Y
  kind: disparity
  scale: 2
  offset: 5
  baseline: 0.5
  missing: fill
  edges: keep
  upright: true
