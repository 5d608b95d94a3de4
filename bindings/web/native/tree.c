/* config/tree.h for a JavaScript object, in place of YAML.
 *
 * src/options.ts writes each node as a letter, a text and a 0. The letter t is followed by the
 * node's own text. For l and m it is the number of a list's items or a map's pairs, which follow.
 */
#include "config/tree.h"

#include <stdlib.h>
#include <string.h>

/* The writer bounds the nesting. NOLINTNEXTLINE(misc-no-recursion) */
static scene_node *read_node(scene_tree *tree, const char **at) {
    const char letter = **at, *text = *at + 1;
    *at = text + strlen(text) + 1;
    scene_node *node = scene_node_create(tree,
                                         letter == 't'   ? SCENE_NODE_TEXT
                                         : letter == 'l' ? SCENE_NODE_LIST
                                                         : SCENE_NODE_MAP,
                                         letter == 't' ? text : "");
    if (!node || letter == 't')
        return node;
    node->count = strtoul(text, NULL, 10);
    node->entries = calloc(node->count + 1, sizeof *node->entries);
    for (size_t i = 0; node->entries && i < node->count; i++) {
        scene_entry *entry = &node->entries[i];
        entry->key = letter == 'm' ? read_node(tree, at) : NULL;
        entry->value = letter == 'l' || entry->key ? read_node(tree, at) : NULL;
        if (!entry->value)
            return NULL;
    }
    return node->entries ? node : NULL;
}

bool scene_tree_parse(scene_tree *tree, const char *text, size_t size, const char *path,
                      io_error *error) {
    (void)size, (void)path;
    *tree = (scene_tree){0};
    tree->root = read_node(tree, &text);
    return tree->root || io_fail(error, "out of memory");
}
