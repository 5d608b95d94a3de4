/* brume shader: prints the shader library. */
#include "command.h"
#include "io/output.h"

#include <brume/shader.h>
#include <strings.h>

static bool write_text(FILE *file, const void *text, io_error *error) {
    (void)error;
    fputs(text, file);
    return true;
}

static cli_status run(const cli_arguments *arguments, const scene *world, io_error *error) {
    static const char *const languages[] = {[BRUME_GLSL330] = "glsl330",
                                            [BRUME_GLSL450] = "glsl450",
                                            [BRUME_ESSL300] = "essl300",
                                            [BRUME_HLSL] = "hlsl"};
    (void)world;
    const char *name = arguments->values[OPTION_LANGUAGE], *only = arguments->values[OPTION_ONLY];
    const char *path = arguments->values[OPTION_OUTPUT], *text = NULL;
    if (only && strcasecmp(only, "d3d9") != 0)
        return cli_status_of(io_fail(error, "--only must be d3d9, not '%s'", only));
    for (size_t i = 0; i < sizeof languages / sizeof *languages; i++)
        if (strcasecmp(name, languages[i]) == 0)
            text = brume_shader_library((brume_language)i,
                                        only ? BRUME_SHADER_D3D9 : BRUME_SHADER_ALL);
    if (!text)
        return cli_status_of(
            io_fail(error, "--lang must be glsl330, glsl450, essl300 or hlsl, not '%s'", name));
    return cli_status_of(path ? io_write_file(path, write_text, text, error)
                              : write_text(stdout, text, error));
}

const cli_command cli_shader = {
    .name = "shader",
    .summary = "Print the library that puts the air into your own shader",
    .usage = "--lang glsl330|glsl450|essl300|hlsl [--only d3d9] [-o FILE]",
    .description = "Prints text to paste after a shader's #version line. Its first comment lists\n"
                   "the functions. libbrume fills its constants each frame; Direct3D 9's fog\n"
                   "takes plain arguments and needs none.\n",
    .examples = "  brume shader --lang glsl330 -o brume.glsl\n"
                "  brume shader --lang hlsl --only d3d9\n",
    .takes_no_file = true,
    .options = OPTION_BIT(OPTION_LANGUAGE) | OPTION_BIT(OPTION_ONLY) | OPTION_BIT(OPTION_OUTPUT),
    .required = OPTION_BIT(OPTION_LANGUAGE),
    .run = run,
};
