fog: {preset: ground-mist, color: "#C8D2DC", visibility: 0.30000000000000004, base_height: -2}
beams: {amount: 2, sun_path: inf, quality: detail, steps: 64}
ramp: world-edge
