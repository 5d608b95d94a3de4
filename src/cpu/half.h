/* IEEE 754 half floats, without branches, so that loops over them vectorise on any unit. */
#ifndef BRUME_CPU_HALF_H
#define BRUME_CPU_HALF_H

#include "cpu/lanes.h"

typedef union float_bits {
    uint32_t bits;
    float value;
} float_bits;

FUNCTION float from_half(uint16_t half) {
    uint32_t shifted = (half & 0x7fffU) << 13;
    float_bits subnormal = {shifted + (113U << 23)};
    subnormal.value -= 0x1p-14f;
    uint32_t normal = shifted + (shifted >= 0x7c00U << 13 ? 224U << 23 : 112U << 23);
    float_bits result = {(shifted < 0x0400U << 13 ? subnormal.bits : normal) | (half & 0x8000U)
                                                                                   << 16};
    return result.value;
}

/* Rounds to the nearest even. A finite value too large for a half becomes the largest. */
FUNCTION uint16_t to_half(float value) {
    float_bits given = {.value = value}, size = {given.bits & 0x7fffffffU};
    float_bits subnormal = {.value = size.value + 0.5f};
    uint32_t normal = (size.bits - (112U << 23) + 0xfffU + (size.bits >> 13 & 1)) >> 13;
    uint32_t finite = normal < 0x7bffU ? normal : 0x7bffU;
    uint32_t special = size.bits >> 13 & 0x7fffU;
    special |= special == 0x7c00U && size.bits != 0x7f800000U ? 0x200U : 0;
    uint32_t large = size.bits >= 0x7f800000U ? special : finite;
    uint32_t half = size.bits < 113U << 23 ? subnormal.bits - 0x3f000000U : large;
    return (uint16_t)(half | (given.bits >> 16 & 0x8000U));
}

#endif
