/* A YAML file as a tree, within the limits of file.h and with no duplicate keys. */
#ifndef BRUME_SCENE_TREE_H
#define BRUME_SCENE_TREE_H

#include "io/error.h"

#include <stddef.h>

typedef enum scene_node_kind { SCENE_NODE_TEXT, SCENE_NODE_LIST, SCENE_NODE_MAP } scene_node_kind;

typedef struct scene_node scene_node;

/* An alias shares its anchor's node. */
typedef struct scene_entry {
    const scene_node *key; /* a text; null in a list */
    const scene_node *value;
} scene_entry;

struct scene_node {
    scene_node_kind kind;
    size_t line;
    scene_entry *entries;
    size_t count;
    size_t weight, height; /* its values and its levels of nesting, with aliases written out */
    scene_node *older;     /* links all the nodes of a tree */
    char text[];           /* empty for YAML's null */
};

typedef struct scene_tree {
    const scene_node *root; /* null for a file of comments alone */
    scene_node *newest;
} scene_tree;

/* The tree must be freed even after a failure. */
bool scene_tree_read(scene_tree *tree, const char *path, io_error *error);
void scene_tree_free(scene_tree *tree);

bool scene_node_is_empty(const scene_node *node);

#endif
