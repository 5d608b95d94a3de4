/* The pictures that a run of `apply` or `render` is to make. */
#ifndef BRUME_BATCH_PLAN_H
#define BRUME_BATCH_PLAN_H

#include "../command.h"
#include "io/csv.h"
#include "numbers.h"

typedef enum plan_kind { PLAN_ONE, PLAN_SEQUENCE, PLAN_LIST } plan_kind;

typedef struct plan {
    plan_kind kind;
    const cli_arguments *arguments;
    const scene *world; /* null for a list, whose rows have their own */
    const char *input;  /* null for `render` and for a list */
    frame_list frames;  /* of a sequence, in all its shards */
    frame_list on_disk; /* empty if no input is numbered */
    io_csv list;
    size_t shard, shards; /* the first counts from 0 */
    size_t count;         /* of this shard's pictures */
} plan;

/* One picture. */
typedef struct plan_item {
    scene world;
    file_name input, output;              /* the input is empty for `render` */
    const char *input_name, *output_name; /* for the log: as a list spells them */
    int32_t number;                       /* the frame, or a list's line */
} plan_item;

/* Refuses all that can be seen to be wrong with the run as a whole. Free it even then. */
bool plan_make(plan *p, const cli_arguments *arguments, const scene *world, io_error *error);
void plan_free(plan *p);

/* A picture of this shard, or any frame. Its names and number are set even after a failure, and its
 * world must be freed. Any thread may call these. */
bool plan_item_at(const plan *p, size_t index, plan_item *item, io_error *error);
bool plan_frame(const plan *p, int32_t frame, plan_item *item, io_error *error);

/* The picture's file and then its passes', which are null unless asked for. */
enum { PLAN_OUTPUTS = 4 };
typedef struct plan_outputs {
    const char *paths[PLAN_OUTPUTS];
} plan_outputs;
plan_outputs plan_outputs_of(const scene *world, const char *picture);

/* The --jobs file. A row counts from 0, among all shards. */
bool jobs_read(plan *p, io_error *error);
bool jobs_item(const plan *p, size_t row, plan_item *item, io_error *error);

#endif
