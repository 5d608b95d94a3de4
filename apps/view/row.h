/* One key of the parameter table as widgets, chosen by its type. */
#ifndef BRUME_VIEW_ROW_H
#define BRUME_VIEW_ROW_H

#include "track.h"
#include "viewer.h"

typedef struct row {
    viewer *v;
    const scene_section *section;
    brume_param param;
    size_t item;
    document_reading reading;
    track track;
    bool is_sliding;
    double brightness; /* what the colour picker's white stands for */
    char shown[1024];  /* in the entry, so that only a change to it is an edit */
    /* Those that its type has no use for are null. */
    GtkWidget *box, *entry, *slider, *bearing, *elevation, *menu, *check, *swatch, *reset;
} row;

row *row_new(viewer *v, const scene_section *section, const brume_param *param);
void row_refresh(row *r, size_t item, const brume_camera *camera);

/* Sets the key as part of a drag, from `count` numbers. */
void row_slide(row *r, const double *numbers, uint32_t count);

/* swatch.c: a button that shows the row's colour, and opens a picker. */
GtkWidget *swatch_new(row *r);

#endif
