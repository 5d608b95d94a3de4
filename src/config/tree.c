/* Built from libyaml's events, because its own loader takes duplicate keys and has no limits. */
#include "config/tree.h"

#include "config/file.h"
#include "config/words.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* A list or map that has begun and not yet ended. */
typedef struct level {
    scene_node *node;
    const scene_node *anchor; /* its name, or null */
    const scene_node *key;    /* the key that awaits its value */
    size_t capacity;
} level;

typedef struct builder {
    scene_tree *tree;
    scene_origin at;
    io_error *error;
    level levels[SCENE_MAX_NESTING];
    size_t depth, values;
    scene_entry anchors[SCENE_MAX_ANCHORS];
    size_t anchor_count;
    const char *text;
    size_t size, byte, letter; /* libyaml counts letters, and this one begins at this byte */
    scene_span span;           /* of the event */
    bool is_alias, is_block;   /* likewise */
} builder;

static scene_node *new_node(builder *b, scene_node_kind kind, const char *text) {
    scene_node *node = scene_node_create(b->tree, kind, text);
    if (!node) {
        io_fail(b->error, "out of memory");
        return NULL;
    }
    node->line = b->at.line;
    node->span = b->span;
    node->is_block = b->is_block;
    return node;
}

static bool count_values(builder *b, size_t values, size_t levels) {
    b->values += values;
    if (b->values > SCENE_MAX_VALUES)
        return io_fail(b->error, "a scene can have at most %d values, with its aliases written out",
                       SCENE_MAX_VALUES);
    if (b->depth + levels > SCENE_MAX_NESTING)
        return io_fail(b->error, "a scene can be nested at most %d deep", SCENE_MAX_NESTING);
    return true;
}

static bool add_entry(builder *b, level *parent, const scene_node *value) {
    scene_node *node = parent->node;
    if (node->count == parent->capacity) {
        parent->capacity = 2 * parent->capacity + 1;
        scene_entry *entries = realloc(node->entries, parent->capacity * sizeof *entries);
        if (!entries)
            return io_fail(b->error, "out of memory");
        node->entries = entries;
    }
    scene_span span = b->is_alias ? b->span : value->span;
    node->entries[node->count++] = (scene_entry){parent->key, value, span, b->is_alias};
    node->span.end = span.end;
    parent->key = NULL;
    return true;
}

/* Gives a finished node to the list or map that it is in. */
static bool attach(builder *b, const scene_node *node, const scene_node *anchor) {
    if (anchor && b->anchor_count == SCENE_MAX_ANCHORS)
        return io_fail(b->error, "a scene can have at most %d anchors", SCENE_MAX_ANCHORS);
    if (anchor)
        b->anchors[b->anchor_count++] = (scene_entry){.key = anchor, .value = node};
    if (b->depth == 0) {
        if (!scene_node_is_empty(node))
            b->tree->root = node;
        return true;
    }
    level *parent = &b->levels[b->depth - 1];
    parent->node->weight += node->weight;
    if (parent->node->height <= node->height)
        parent->node->height = node->height + 1;
    if (parent->node->kind == SCENE_NODE_LIST || parent->key)
        return add_entry(b, parent, node);
    parent->key = node;
    return node->kind == SCENE_NODE_TEXT || io_fail(b->error, "a key must be a name");
}

static bool begin_node(builder *b, scene_node_kind kind, const char *text,
                       const yaml_char_t *anchor, const yaml_char_t *tag) {
    static const char standard[] = "tag:yaml.org,2002:";
    if (b->tree->root && (kind != SCENE_NODE_TEXT || text[0]))
        return io_fail(b->error, "a second document begins here, and a file holds one scene");
    if (tag && strncmp((const char *)tag, standard, sizeof standard - 1) != 0)
        return io_fail(b->error, "unknown tag %s", scene_quote((const char *)tag).text);
    if (!count_values(b, 1, kind != SCENE_NODE_TEXT))
        return false;
    scene_node *node = new_node(b, kind, text);
    const scene_node *name = anchor ? new_node(b, SCENE_NODE_TEXT, (const char *)anchor) : NULL;
    if (!node || (anchor && !name))
        return false;
    node->anchor = name ? name->text : NULL;
    if (kind == SCENE_NODE_TEXT)
        return attach(b, node, name);
    b->levels[b->depth++] = (level){.node = node, .anchor = name};
    return true;
}

static bool take_scalar(builder *b, const yaml_event_t *event) {
    static const char *const nulls[] = {"~", "null", "Null", "NULL"};
    const char *text = (const char *)event->data.scalar.value;
    if (strlen(text) != event->data.scalar.length)
        return io_fail(b->error, "a text cannot hold the character \\0");
    for (size_t i = 0; event->data.scalar.plain_implicit && i < sizeof nulls / sizeof *nulls; i++)
        if (strcmp(text, nulls[i]) == 0)
            text = "";
    return begin_node(b, SCENE_NODE_TEXT, text, event->data.scalar.anchor, event->data.scalar.tag);
}

static bool take_alias(builder *b, const char *name) {
    for (size_t i = b->anchor_count; i-- > 0;) {
        const scene_node *node = b->anchors[i].value;
        if (strcmp(b->anchors[i].key->text, name) == 0)
            return count_values(b, node->weight, node->height) && attach(b, node, NULL);
    }
    return io_fail(b->error, "no anchor %s ends before this alias", scene_quote(name).text);
}

static int by_key_then_line(const void *a, const void *b) {
    const scene_node *first = ((const scene_entry *)a)->key;
    const scene_node *second = ((const scene_entry *)b)->key;
    int order = strcmp(first->text, second->text);
    return order ? order : (first->line > second->line) - (first->line < second->line);
}

static bool check_duplicates(builder *b, const scene_node *map) {
    if (map->kind != SCENE_NODE_MAP || map->count < 2)
        return true;
    scene_entry *sorted = malloc(map->count * sizeof *sorted);
    if (!sorted)
        return io_fail(b->error, "out of memory");
    memcpy(sorted, map->entries, map->count * sizeof *sorted);
    qsort(sorted, map->count, sizeof *sorted, by_key_then_line);
    bool is_unique = true;
    for (size_t i = 1; is_unique && i < map->count; i++) {
        const scene_node *first = sorted[i - 1].key, *second = sorted[i].key;
        if (strcmp(first->text, second->text) == 0) {
            b->at.line = second->line;
            is_unique = io_fail(b->error, "duplicate key %s, already given on line %zu",
                                scene_quote(first->text).text, first->line);
        }
    }
    free(sorted);
    return is_unique;
}

static bool end_node(builder *b) {
    const level *ended = &b->levels[--b->depth];
    if (!ended->node->is_block)
        ended->node->span.end = b->span.end;
    return check_duplicates(b, ended->node) && attach(b, ended->node, ended->anchor);
}

static size_t byte_of(builder *b, yaml_mark_t mark) {
    for (; b->letter < mark.index && b->byte < b->size; b->letter++)
        while (++b->byte < b->size && (b->text[b->byte] & 0xC0) == 0x80) {
        }
    return b->byte;
}

static void locate(builder *b, const yaml_event_t *event) {
    b->span.start = byte_of(b, event->start_mark);
    b->span.end = byte_of(b, event->end_mark);
    while (b->span.end > b->span.start && strchr(" \t\r\n", b->text[b->span.end - 1]))
        b->span.end--;
    b->is_alias = event->type == YAML_ALIAS_EVENT;
    b->is_block = event->type == YAML_SEQUENCE_START_EVENT
                      ? event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE
                      : event->type == YAML_MAPPING_START_EVENT &&
                            event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE;
}

static bool take_event(builder *b, const yaml_event_t *event) {
    locate(b, event);
    b->at.line = event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return take_scalar(b, event);
    case YAML_ALIAS_EVENT:
        return take_alias(b, (const char *)event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return begin_node(b, SCENE_NODE_LIST, "", event->data.sequence_start.anchor,
                          event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return begin_node(b, SCENE_NODE_MAP, "", event->data.mapping_start.anchor,
                          event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return b->depth == 0 || end_node(b);
    default:
        return true;
    }
}

/* The start of a line, counted from 0, or else the end of the text. */
static const char *line_start(const char *text, size_t line) {
    for (; line > 0 && *text; text++)
        line -= *text == '\n';
    return text;
}

static bool is_bare_color(const char *text) {
    return strncmp(text, ": #", 3) == 0 && strspn(text + 3, "0123456789abcdefABCDEF") == 6;
}

static bool is_no_break_space(const char *text) { return strncmp(text, "\xC2\xA0", 2) == 0; }

/* Searches a span of lines, counted from 0 as libyaml does, and points the origin at any match. */
static bool find_slip(builder *b, const char *text, size_t first, size_t last,
                      bool (*is_slip)(const char *)) {
    size_t line = first;
    for (const char *c = line_start(text, first); *c && line <= last; c++) {
        line += *c == '\n';
        if (is_slip(c)) {
            b->at.line = line + 1;
            return true;
        }
    }
    return false;
}

static bool refuse_syntax(builder *b, const yaml_parser_t *parser, const char *text) {
    if (parser->error == YAML_MEMORY_ERROR)
        return io_fail(b->error, "out of memory");
    if (parser->error == YAML_READER_ERROR) {
        b->at.line = 1;
        for (size_t i = 0; i < parser->problem_offset; i++)
            b->at.line += text[i] == '\n';
        return io_fail(b->error, "%s; a scene file is YAML text, saved as UTF-8", parser->problem);
    }
    size_t last = parser->problem_mark.line;
    size_t first = parser->context ? parser->context_mark.line : last;
    bool is_in_braces = parser->context && strstr(parser->context, "flow");
    if (is_in_braces && find_slip(b, text, first, last, is_bare_color))
        return io_fail(b->error, "this color is empty; # starts a comment, so quote the colour");
    if (find_slip(b, text, first - (first > 0), last, is_no_break_space))
        return io_fail(b->error, "not valid YAML; this line has a no-break space, so retype it");

    b->at.line = last + 1;
    const char *line = line_start(text, last);
    if (line[strspn(line, " ")] == '\t')
        return io_fail(b->error, "this line is indented with a tab, and YAML needs spaces");
    if (first == last) {
        scene_phrase shown = {""};
        scene_append(&shown, "%.*s", (int)strcspn(line, "\r\n"), line);
        return io_fail(b->error, "not valid YAML: %s, in %s", parser->problem,
                       scene_quote(shown.text).text);
    }
    return io_fail(b->error, "not valid YAML: %s, %s that begins on line %zu", parser->problem,
                   parser->context, first + 1);
}

static bool parse(builder *b, const char *text, size_t size) {
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return io_fail(b->error, "out of memory");
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    bool is_good = true, has_ended = false;
    while (is_good && !has_ended) {
        yaml_event_t event;
        is_good = yaml_parser_parse(&parser, &event) ? take_event(b, &event)
                                                     : refuse_syntax(b, &parser, text);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return is_good || scene_fail_at(b->error, b->at);
}

bool scene_tree_parse(scene_tree *tree, const char *text, size_t size, const char *path,
                      io_error *error) {
    *tree = (scene_tree){0};
    builder b = {.tree = tree, .at = {path, 1}, .error = error, .text = text, .size = size};
    b.byte = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return parse(&b, text, size);
}

char *scene_file_text(const char *path, size_t *size, io_error *error) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        io_fail(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    size_t limit = (size_t)SCENE_MAX_FILE_MIB << 20;
    char *text = malloc(limit + 1); /* only the pages that the file fills are touched */
    *size = text ? fread(text, 1, limit + 1, file) : 0;
    bool is_read = false;
    if (!text || ferror(file)) {
        io_fail(error, "%s: %s", path, strerror(errno));
    } else if (*size == 0) {
        io_fail(error, "%s: the file is empty; a scene with nothing in it is {}", path);
    } else if (*size > limit) {
        io_fail(error, "%s: a scene file can be at most %d MiB", path, SCENE_MAX_FILE_MIB);
    } else {
        text[*size] = '\0';
        is_read = true;
    }
    fclose(file);
    if (is_read)
        return text;
    free(text);
    return NULL;
}
