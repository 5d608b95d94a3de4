/* Air that is found at a lower resolution, and enlarged by depth: joint bilateral upsampling (Kopf
 * et al. 2007) from a checkerboard of nearest and farthest depths (Bauer 2019). */
#ifndef BRUME_KERNEL_RESOLUTION_H
#define BRUME_KERNEL_RESOLUTION_H

/* All the background has one depth, NaN too. */
FUNCTION real bounded_z(view_constants view, real z) {
    return select(less(z, splat(view.far_z)), z, splat(view.far_z));
}

/* The depth that stands for a block of pixels. On a plane it is that of the block's middle. Across
 * a silhouette, blocks take turns, so that both surfaces have a sample nearby. */
FUNCTION real block_depth(view_constants view, real nearest, real farthest, mask takes_far) {
    mask is_smooth = both(less(farthest, nearest * K(1.25)), less(farthest, splat(view.far_z)));
    real middle = nearest * (K(2.0) * farthest / (nearest + farthest));
    return select(is_smooth, middle, select(takes_far, farthest, nearest));
}

/* A sample counts for a quarter if its depth is an eighth off. Nearer than half of that it counts
 * in full, or a receding ground would show bands. It keeps a trace of its bilinear share, for a
 * pixel that no nearer sample suits. */
FUNCTION real sample_weight(real share, real z, real sample_z) {
    real gap = (z - sample_z) / (z + sample_z + K(1e-30));
    real square = gap * gap;
    real doubt = madd(square * square, K(60000.0), K(1.0));
    return (share + K(0.001)) / (doubt * doubt);
}

#endif
