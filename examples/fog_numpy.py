"""Fogs NumPy arrays in place, through ctypes and libbrume, with no copy.

The structures mirror those of brume.h. Each starts with its size, so they go on working with a
library that has appended fields.
"""

import ctypes as c

import numpy as np
from numpy.typing import NDArray

FLOAT32, RGB, DEPTH_RANGE, THICKNESS_VISIBILITY = 0, 0, 1, 1
u32, u64, vector = c.c_uint32, c.c_uint64, c.c_double * 3


class Camera(c.Structure):
    _fields_ = [("struct_size", u32), ("kind", u32), ("reach", u32), ("clip_range", u32),
                ("target_distance", c.c_double), ("world_up", vector), ("position", vector),
                ("target", vector), ("up", vector), ("fov", c.c_double),
                ("ortho_height", c.c_double), ("pixel_aspect", c.c_double),
                ("shift", c.c_double * 2), ("near_plane", c.c_double), ("far_plane", c.c_double),
                ("view", c.c_double * 16), ("projection", c.c_double * 16)]


class Fog(c.Structure):
    _fields_ = [("struct_size", u32), ("thickness", u32), ("layering", u32), ("color", vector),
                ("density", vector), ("visibility", c.c_double), ("veil", c.c_double),
                ("height_falloff", c.c_double), ("pooling", c.c_double),
                ("base_height", c.c_double), ("albedo", vector)]


class Image(c.Structure):
    _fields_ = [("struct_size", u32), ("width", u32), ("height", u32), ("format", u32),
                ("layout", u32), ("encoding", u32), ("row_order", u32), ("alpha", u32),
                ("planes", c.c_void_p * 4), ("row_stride", u64), ("texture", u64)]


class Depth(c.Structure):
    _fields_ = [("struct_size", u32), ("width", u32), ("height", u32), ("format", u32),
                ("kind", u32), ("row_order", u32), ("values", c.c_void_p), ("row_stride", u64),
                ("pixel_stride", u64), ("scale", c.c_double), ("texture", u64)]


brume = c.CDLL("libbrume.so.1")
brume.brume_message.restype = c.c_char_p


def size(descriptor: c.Structure) -> c.c_size_t:
    return c.c_size_t(c.sizeof(descriptor))


def add_fog(pixels: NDArray[np.float32], distances: NDArray[np.float32], visibility: float,
            color: tuple[float, float, float] = (1, 1, 1)) -> None:
    """Rewrites linear RGB `pixels`, of shape (height, width, 3). Crops of larger arrays work."""
    if pixels.dtype != np.float32 or distances.dtype != np.float32:
        raise TypeError("pixels and distances must be float32")
    if distances.ndim != 2 or pixels.shape != (*distances.shape, 3):
        raise ValueError("the shapes must be (height, width, 3) and (height, width)")
    if not (pixels.flags.writeable and pixels[0].flags.c_contiguous):
        raise ValueError("pixels must be writable, and each row packed")
    if min(pixels.strides + distances.strides) < 0:
        raise ValueError("the arrays must not be reversed")

    height, width = distances.shape
    camera, fog, image, depth = Camera(), Fog(), Image(), Depth()
    brume.brume_camera_init(c.byref(camera), size(camera))
    brume.brume_fog_init(c.byref(fog), size(fog), 0)
    fog.thickness, fog.visibility, fog.color = THICKNESS_VISIBILITY, visibility, color
    brume.brume_image_init(c.byref(image), size(image), c.c_void_p(pixels.ctypes.data),
                           width, height, FLOAT32, RGB)
    image.row_stride = pixels.strides[0]
    brume.brume_depth_init(c.byref(depth), size(depth), c.c_void_p(distances.ctypes.data),
                           width, height, FLOAT32)
    depth.kind = DEPTH_RANGE
    depth.row_stride, depth.pixel_stride = distances.strides

    air = c.c_void_p()
    if brume.brume_create(None, c.byref(air)):
        raise RuntimeError("Brume could not make a context")
    try:
        if (brume.brume_begin(air, c.byref(camera)) or brume.brume_set_fog(air, c.byref(fog))
                or brume.brume_apply(air, c.byref(image), c.byref(depth))):
            raise ValueError(brume.brume_message(air).decode())
    finally:
        brume.brume_destroy(air)


if __name__ == "__main__":
    black = np.zeros((1, 4, 3), np.float32)
    add_fog(black, np.array([[0, 25, 50, 100]], np.float32), visibility=100)
    print(black[0, :, 0])
