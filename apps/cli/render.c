#include "command.h"
#include "studio/backend.h"
#include "studio/shoot.h"
#include "studio/workers.h"

#include <unistd.h>

static void show_progress(uint32_t done, uint32_t total) {
    if (done < total)
        fprintf(stderr, "\rbrume: sample %u of %u", done + 1, total);
    else if (total > 1)
        fprintf(stderr, "\r%32s\r", "");
}

static cli_status run(const cli_arguments *arguments, const scene *world, io_error *error) {
    bool is_quiet = arguments->values[OPTION_QUIET];
    remarks said = {{""}, {""}};
    render_stage stage = {.air = workers_create_air(arguments->threads, error),
                          .report = !is_quiet && isatty(STDERR_FILENO) ? show_progress : NULL};
    bool ok = stage.air &&
              backend_open(arguments->wants_gl, &stage.backend, &said.assumed, error) &&
              shoot_run(world, arguments->values[OPTION_OUTPUT], &stage, &said, error);
    backend_close(stage.backend);
    brume_destroy(stage.air);
    if (ok)
        remarks_print(&said, is_quiet);
    return cli_status_of(ok);
}

const cli_command cli_render = {
    .name = "render",
    .summary = "Draw a scene file or a model, with its air",
    .usage = "(SCENE | MODEL [--scene FILE]) -o FILE [--section.key VALUE]...",
    .description =
        "Draws the objects of a scene file, or a glTF, GLB, OBJ or PLY model, with\n"
        "shadows, fog and beams. A model brings its own camera and lights, and is given\n"
        "those that it lacks. Writes EXR, PNG, JPEG, TIFF and PFM.\n",
    .examples = "  brume render examples/stage.yaml -o stage.png\n"
                "  brume render room.glb --fog haze --beams 1 -o room.png\n"
                "  brume render hills.obj --aerial on --environment.sky.clouds fair -o hills.png\n",
    .input = "a scene or a model",
    .input_is_scene = true,
    .options = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_SCENE),
    .required = OPTION_BIT(OPTION_OUTPUT),
    .run = run,
};
