/* Prints each pass's shader for WebGL 2, as fields that end in a 0: its name, its samplers, its
 * blocks, its text, and its preambles with the switches at their least, at 1 and at 3. */
#include <brume/gpu.h>
#include <stdio.h>
#include <string.h>

static bool sizes_array(const char *name) {
    return strcmp(name, "CHANNELS") == 0 || strcmp(name, "VOLUME_WORDS") == 0;
}

static void print_names(const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        printf("%s,", names[i] ? names[i] : "");
    putchar(0);
}

int main(void) {
    const brume_gpu_shader *shader;
    for (uint32_t n = 0; (shader = brume_gpu_shader_at(n)); n++) {
        if (shader->shape > BRUME_GPU_3D && shader->shape != BRUME_GPU_CUBE)
            continue;
        printf("%s%c", shader->name, 0);
        print_names(shader->inputs, BRUME_GPU_INPUTS);
        print_names(shader->blocks, BRUME_GPU_BLOCKS);
        printf("%s%c", shader->text, 0);
        for (int value = 0; value <= 3; value = 2 * value + 1) {
            brume_gpu_variant variant = {.shader = shader};
            for (int i = 0; i < BRUME_GPU_SWITCHES; i++)
                variant.switches[i] =
                    value == 0 && sizes_array(brume_gpu_switch_name(i)) ? 1 : value;
            char preamble[BRUME_GPU_PREAMBLE_BYTES];
            brume_gpu_preamble(&variant, true, preamble);
            printf("%s%c", preamble, 0);
        }
    }
    return fclose(stdout) != 0;
}
