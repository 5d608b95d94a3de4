/* The nodes of a tree, whichever reader builds it. */
#include "config/tree.h"

#include <stdlib.h>
#include <string.h>

scene_node *scene_node_create(scene_tree *tree, scene_node_kind kind, const char *text) {
    size_t size = strlen(text) + 1;
    scene_node *node = malloc(sizeof *node + size);
    if (!node)
        return NULL;
    *node = (scene_node){.kind = kind, .weight = 1, .older = tree->newest};
    memcpy(node->text, text, size);
    return tree->newest = node;
}

void scene_tree_free(scene_tree *tree) {
    for (scene_node *node = tree->newest, *older; node; node = older) {
        older = node->older;
        free(node->entries);
        free(node);
    }
    *tree = (scene_tree){0};
}
