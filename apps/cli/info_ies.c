#include "info.h"
#include "io/ies.h"
#include "json_print.h"

bool info_ies(const char *path, bool as_json, io_error *error) {
    brume_ies *ies = NULL;
    if (!io_read_ies(path, &ies, error))
        return false;
    brume_ies_info info;
    brume_ies_describe(ies, &info, sizeof info);
    brume_ies_destroy(ies);
    static const char *const types[] = {
        [BRUME_IES_A] = "A", [BRUME_IES_B] = "B", [BRUME_IES_C] = "C"};
    if (as_json)
        return json_print(json_pack("{ss ss sf sI sI}", "format", "IES", "type", types[info.type],
                                    "peak_candela", info.peak_candela, "vertical_angles",
                                    (json_int_t)info.vertical_angles, "horizontal_angles",
                                    (json_int_t)info.horizontal_angles),
                          2) ||
               io_fail(error, "not enough memory");
    printf("format    IES\n");
    printf("type      %s\n", types[info.type]);
    printf("peak      %.7g cd\n", info.peak_candela);
    printf("angles    %u vertical, %u horizontal\n", info.vertical_angles, info.horizontal_angles);
    return true;
}
