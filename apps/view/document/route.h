/* Changes to one value of a draft that reach no other, whatever anchors and aliases link them. */
#ifndef BRUME_VIEW_ROUTE_H
#define BRUME_VIEW_ROUTE_H

#include "document/splice.h"

/* The way from the root to a value. It starts as {0}. */
typedef struct route {
    struct {
        const char *key; /* null in a list */
        size_t index;
    } steps[12]; /* more than the sections nest */
    size_t depth;
} route;

route route_key(route way, const char *key);
route route_item(route way, size_t index);

/* Looks through aliases and merges. Null if there is no such value. */
const scene_node *route_find(const draft *d, route way);

/* Replaces the value, or adds it to the end of the list or map that should hold it. */
bool route_put(draft *d, route way, const char *value);
bool route_remove(draft *d, route way);

/* Makes the value V into {key: V}. */
bool route_wrap(draft *d, route way, const char *key);

#endif
