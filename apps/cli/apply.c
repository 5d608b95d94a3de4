#include "command.h"
#include "studio/backend.h"
#include "studio/frame.h"
#include "studio/workers.h"

static cli_status run(const cli_arguments *arguments, const scene *world, io_error *error) {
    frame_job job = {arguments->input, arguments->values[OPTION_OUTPUT], world, NULL, NULL};
    remarks said = {{""}, {""}};
    brume_context *air = workers_create_air(arguments->threads, error);
    bool ok = air && backend_open(arguments->wants_gl, &job.backend, &said.assumed, error) &&
              frame_run(&job, air, &said, error);
    backend_close(job.backend);
    brume_destroy(air);
    if (ok)
        remarks_print(&said, arguments->values[OPTION_QUIET]);
    return cli_status_of(ok);
}

const cli_command cli_apply = {
    .name = "apply",
    .summary = "Add air to an image that has depth",
    .usage = "IMAGE -o FILE [--depth FILE] [--scene FILE] [--section.key VALUE]...",
    .description = "Adds air to a render or a photograph. Depth is found in the image, or given\n"
                   "with --depth. Reads EXR, PNG, JPEG, TIFF, HDR and PFM, and .npy for depth.\n"
                   "Writes EXR, PNG, JPEG, TIFF and PFM.\n",
    .examples = "  brume apply shot.exr --fog mist -o misty.png\n"
                "  brume apply shot.exr --aerial on --camera.lens 35 -o far.exr\n"
                "  brume apply photo.jpg --depth depth.png --depth.scale 0.001 "
                "--fog.visibility 8 -o foggy.jpg\n",
    .input = "an image",
    .options = OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_SCENE),
    .required = OPTION_BIT(OPTION_OUTPUT),
    .run = run,
};
