#include "batch/batch.h"

const cli_command cli_apply = {
    .name = "apply",
    .summary = "Add air to an image that has depth",
    .usage = "(IMAGE -o FILE | --jobs FILE) [--depth FILE] [--scene FILE] [--section.key VALUE]...",
    .description = "Adds air to a render or a photograph. Depth is found in the image, or given\n"
                   "with --depth. Reads EXR, PNG, JPEG, TIFF, HDR and PFM, and .npy for depth.\n"
                   "Writes EXR, PNG, JPEG, TIFF and PFM. #### in a name is a frame's number.\n",
    .examples = "  brume apply shot.exr --fog mist -o misty.png\n"
                "  brume apply shot.exr --aerial on --camera.lens 35 -o far.exr\n"
                "  brume apply photo.jpg --depth depth.png --depth.scale 0.001 "
                "--fog.visibility 8 -o foggy.jpg\n"
                "  brume apply 'shot.####.exr' --scene air.yaml --frames 1-240 -o 'out.####.exr'\n"
                "  brume apply --jobs list.csv --log labels.jsonl\n",
    .input = "an image",
    .options = BATCH_OPTIONS | OPTION_BIT(OPTION_JOBS),
    .required = OPTION_BIT(OPTION_OUTPUT),
    .run = batch_run,
};
