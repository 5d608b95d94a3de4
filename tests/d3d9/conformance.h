/* The states and results of Wine's Direct3D conformance tests, which ran on real drivers. */
#ifndef BRUME_TESTS_D3D9_CONFORMANCE_H
#define BRUME_TESTS_D3D9_CONFORMANCE_H

#include "draw.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char header[] =
    "id,group,vertex_mode,table_mode,range,start,end,density,vertex_kind,projection,eye_x,eye_y,"
    "eye_z,device_z,w,specular_alpha,shader_fog,surface_rgb,fog_rgb,expected_rgb,tolerance,alt_rgb,"
    "expected_float,";

enum column {
    ID,
    GROUP,
    VERTEX_MODE,
    TABLE_MODE,
    RANGE,
    START,
    END,
    DENSITY,
    VERTEX_KIND,
    PROJECTION,
    EYE_X,
    EYE_Y,
    EYE_Z,
    DEVICE_Z,
    W,
    SPECULAR_ALPHA,
    SHADER_FOG,
    SURFACE_RGB,
    FOG_RGB,
    EXPECTED_RGB,
    TOLERANCE,
    ALT_RGB,
    EXPECTED_FOG_SHARE,
    COLUMNS
};

static float number(const char *cell) { return strtof(cell, NULL); }
static uint32_t rgb(const char *cell) { return (uint32_t)strtoul(cell, NULL, 16); }

static int choice(const char *cell, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(cell, words[i]) == 0)
            return i;
    fail_msg("unknown word \"%s\"", cell);
    return 0;
}

static brume_d3d9_state state_of(char *const *row) {
    static const char *const modes[] = {"none", "exp", "exp2", "linear", NULL};
    static const char *const pipelines[] = {"ffp", "pretransformed", "shader", NULL};
    static const char *const projections[] = {"affine", "nonaffine", NULL};
    brume_d3d9_state fog = brume_d3d9_state_default();
    fog.enable = 1;
    fog.color = rgb(row[FOG_RGB]);
    fog.vertex_mode = (brume_d3d9_mode)choice(row[VERTEX_MODE], modes);
    fog.table_mode = (brume_d3d9_mode)choice(row[TABLE_MODE], modes);
    fog.range_enable = number(row[RANGE]) != 0;
    fog.start = number(row[START]);
    fog.end = number(row[END]);
    fog.density = number(row[DENSITY]);
    fog.pipeline = (brume_d3d9_pipeline)choice(row[VERTEX_KIND], pipelines);
    if (choice(row[PROJECTION], projections))
        use_perspective(&fog);
    return fog;
}

/* Gives a pixel's colour, and its factor. */
typedef uint32_t d3d9_draw(const brume_d3d9_state *fog, brume_d3d9_vertex vertex, float z, float w,
                           uint32_t surface, float *factor);

static void check_row(char *const *row, d3d9_draw *draw) {
    brume_d3d9_state fog = state_of(row);
    brume_d3d9_vertex vertex = {{number(row[EYE_X]), number(row[EYE_Y]), number(row[EYE_Z])},
                                number(row[SPECULAR_ALPHA]) / 255,
                                number(row[SHADER_FOG]),
                                *row[SHADER_FOG] != '\0'};
    float factor = -1;
    uint32_t want = rgb(row[EXPECTED_RGB]);
    uint32_t got =
        draw(&fog, vertex, number(row[DEVICE_Z]), number(row[W]), rgb(row[SURFACE_RGB]), &factor);
    for (int shift = 0; shift < 32; shift += 8) {
        int error = abs((int)(got >> shift & 255) - (int)(want >> shift & 255));
        if ((float)error > number(row[TOLERANCE]))
            fail_msg("row %s gives %06X, not %06X", row[ID], got, want);
    }
    if (*row[EXPECTED_FOG_SHARE])
        assert_near(1 - factor, number(row[EXPECTED_FOG_SHARE]), 1e-6);
}

static void check_every_row(d3d9_draw *draw) {
    FILE *file = fopen(sample_file("d3d9_cases.csv").text, "r");
    assert_non_null(file);
    char line[1024];
    assert_non_null(fgets(line, sizeof line, file));
    assert_memory_equal(line, header, strlen(header));
    int rows = 0;
    for (; fgets(line, sizeof line, file); rows++) {
        char *row[COLUMNS], *rest = line;
        for (int column = 0; column < COLUMNS; column++) {
            row[column] = rest;
            rest += strcspn(rest, ",");
            assert_int_equal(*rest, ',');
            *rest++ = '\0';
        }
        check_row(row, draw);
    }
    fclose(file);
    assert_int_equal(rows, 151);
}

#endif
