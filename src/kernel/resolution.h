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

FUNCTION real depth_gap(real z, real sample_z) {
    return (z - sample_z) / (z + sample_z + K(1e-30));
}

/* A sample counts for a quarter if its depth is an eighth off. Nearer than half of that it counts
 * in full, or a receding ground would show bands. */
FUNCTION real depth_match(real gap) {
    real square = gap * gap;
    real doubt = madd(square * square, K(60000.0), K(1.0));
    return K(1.0) / (doubt * doubt);
}

/* Where the 2x2 samples round a pixel match it poorly, as in leaves, the 4x4 make up the weight.
 * They fade in, so that nothing pops. */
FUNCTION real missing_weight(real total) { return max(K(0.1) - total, K(0.0)); }

/* If none of those matches either, the second term interpolates between nearer and farther ones. */
FUNCTION real wide_match(real gap) { return depth_match(gap) + K(1e-4) / (absolute(gap) + K(0.1)); }

#endif
