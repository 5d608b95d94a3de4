/* `brume_key_types python` or `typescript` prints the scene's keys, with their help, as types. */
#include "key_types.h"

#include "config/reference.h"

#include <ctype.h>
#include <string.h>

scene_phrase class_name(const scene_section *section) {
    scene_phrase name = {""};
    for (const char *c = section->name; *c; c++)
        if (*c != '.')
            scene_append(&name, "%c", c == section->name || c[-1] == '.' ? toupper(*c) : *c);
    return name;
}

void print_key_help(const scene_section *section, const scene_key *key) {
    const brume_param *param = &key->param;
    const scene_phrase initial = scene_default_text(section, key);
    printf("%s. It takes %s", param->help, scene_expectation(param).text);
    if (param->unit[0])
        printf(" (%s)", param->unit);
    printf("%s%s.", initial.text[0] ? "; the default is " : "", initial.text);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "python") == 0)
        print_python();
    else if (argc == 2 && strcmp(argv[1], "typescript") == 0)
        print_typescript();
    else
        return 2;
    return fclose(stdout) != 0;
}
