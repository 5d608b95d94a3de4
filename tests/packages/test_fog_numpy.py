"""The Python example, against the closed form of even fog."""

import unittest

import numpy as np

from fog_numpy import add_fog


class FogNumpy(unittest.TestCase):
    def test_a_crop_is_fogged_where_it_lies(self) -> None:
        random = np.random.default_rng(1)
        frame = random.random((20, 30, 3), np.float32)
        channels = 200 * random.random((20, 30, 2), np.float32)
        crop = np.s_[2:15, 3:24]
        distances, color = channels[crop][:, :, 1], (0.9, 0.5, 0.2)
        survives = 0.05 ** (distances[:, :, None].astype(float) / 80)
        expected = frame.astype(float)
        expected[crop] = expected[crop] * survives + np.array(color) * (1 - survives)
        add_fog(frame[crop], distances, 80, color)
        np.testing.assert_allclose(frame, expected, rtol=0, atol=1e-5)

    def test_bad_input_is_refused_and_nothing_is_lost(self) -> None:
        frame, distances = np.zeros((4, 4, 3), np.float32), np.ones((4, 4), np.float32)
        self.assertRaisesRegex(ValueError, "visibility", add_fog, frame, distances, -1)
        self.assertRaisesRegex(TypeError, "float32", add_fog, frame, distances.astype(float), 1)
        self.assertRaisesRegex(ValueError, "shapes", add_fog, frame, distances[1:], 1)
        self.assertRaisesRegex(ValueError, "packed", add_fog, frame[:, ::2], distances[:, ::2], 1)
        self.assertRaisesRegex(ValueError, "reversed", add_fog, frame[::-1], distances, 1)
        self.assertFalse(frame.any())


if __name__ == "__main__":
    unittest.main()
