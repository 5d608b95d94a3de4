/* A YAML file as a tree, within the limits of file.h and with no duplicate keys. */
#ifndef BRUME_CONFIG_TREE_H
#define BRUME_CONFIG_TREE_H

#include "io/error.h"

#include <stddef.h>

typedef enum scene_node_kind { SCENE_NODE_TEXT, SCENE_NODE_LIST, SCENE_NODE_MAP } scene_node_kind;

typedef struct scene_node scene_node;

/* Bytes of a UTF-8 text: from an anchor or a tag, if there is one, to the end of the last value. */
typedef struct scene_span {
    size_t start, end;
} scene_span;

/* An alias shares its anchor's node. */
typedef struct scene_entry {
    const scene_node *key; /* a text; null in a list */
    const scene_node *value;
    scene_span span; /* of the value, or of the alias that stands for it here */
    bool is_alias;
} scene_entry;

struct scene_node {
    scene_node_kind kind;
    size_t line;
    scene_span span;
    bool is_block;      /* a list or a map that is laid out by indenting */
    const char *anchor; /* its name, or null */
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

/* Null if there is no memory. The tree frees it, with its entries. */
scene_node *scene_node_create(scene_tree *tree, scene_node_kind kind, const char *text);

/* A 0 must follow the text. The tree must be freed even after a failure. */
bool scene_tree_parse(scene_tree *tree, const char *text, size_t size, const char *path,
                      io_error *error);
void scene_tree_free(scene_tree *tree);

/* A file's bytes and a final 0, to be freed. Null on failure. */
char *scene_file_text(const char *path, size_t *size, io_error *error);

static inline bool scene_node_is_empty(const scene_node *node) {
    return node->kind == SCENE_NODE_TEXT && !node->text[0];
}

#endif
