aerial: {density: 1e-7, sun: [-1, 2, 0], haziness: 0.5}
ramp: {curve: exp2, distance: range, color: daylight, max_opacity: 0.5}
