/* The text of an IES LM-63 file, in its editions from 1986 to 2019: free lines up to one that
 * starts with TILT=, and then numbers alone, in which line breaks mean nothing. */
#include "core/ies_web.h"

#include <math.h>
#include <string.h>

typedef struct reader {
    const char *at, *end;
    unsigned long line; /* of `at`, from 1 */
    const char *word;   /* the latest, which ends at `at` */
    brm_message *message;
} reader;

static bool is_break(char c) { return c == '\n' || c == '\r'; }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

/* The last is DOS's mark for the end of a file. */
static bool is_delimiter(char c) {
    return c == ' ' || c == '\t' || c == ',' || is_break(c) || c == 26;
}

static void advance(reader *in) {
    char c = *in->at++;
    in->line += c == '\n' || (c == '\r' && (in->at == in->end || *in->at != '\n'));
}

static void skip_blanks(reader *in) {
    while (in->at < in->end && (*in->at == ' ' || *in->at == '\t'))
        in->at++;
}

static void skip_line(reader *in) {
    for (unsigned long line = in->line; in->at < in->end && in->line == line;)
        advance(in);
}

/* Passes over blanks and then, if it is there in either case, over `capitals`. */
static bool take(reader *in, const char *capitals) {
    skip_blanks(in);
    const char *at = in->at;
    for (; *capitals; capitals++, at++)
        if (at == in->end || (*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at) != *capitals)
            return false;
    in->at = at;
    return true;
}

static bool next_word(reader *in) {
    unsigned long line = in->line;
    while (in->at < in->end && is_delimiter(*in->at))
        advance(in);
    in->word = in->at;
    if (in->at == in->end)
        in->line = line;
    while (in->at < in->end && !is_delimiter(*in->at))
        in->at++;
    return in->at > in->word;
}

/* Adds digits to the right of `value`, and returns how many there were. */
static double take_digits(const char **at, const char *end, double *value) {
    const char *start = *at;
    for (; *at < end && is_digit(**at); (*at)++)
        *value = *value * 10 + (**at - '0');
    return (double)(*at - start);
}

static double take_sign(const char **at, const char *end) {
    if (*at == end || (**at != '-' && **at != '+'))
        return 1;
    return *(*at)++ == '-' ? -1 : 1;
}

/* The latest word as a number, or NaN. strtod would follow the host's locale. */
static double number_of(const reader *in) {
    const char *at = in->word, *end = in->at;
    double sign = take_sign(&at, end), digits = 0, decimals = 0, exponent = 0, scale = 1;
    double whole = take_digits(&at, end, &digits);
    if (at < end && *at == '.') {
        at++;
        decimals = take_digits(&at, end, &digits);
    }
    if (end - at > 1 && (*at == 'e' || *at == 'E')) {
        at++;
        double direction = take_sign(&at, end);
        if (take_digits(&at, end, &exponent) == 0)
            return NAN;
        exponent *= direction;
    }
    if (at < end || whole + decimals == 0)
        return NAN;
    exponent -= decimals;
    for (int i = 0; i < fabs(exponent) && i < 308; i++)
        scale *= 10;
    return sign * (exponent < 0 ? digits / scale : digits * scale);
}

static brume_status refuse_word(const reader *in, const char *what, const char *rule) {
    char shown[25] = "";
    for (size_t i = 0; i < sizeof shown - 1 && in->word + i < in->at; i++)
        shown[i] = (char)(in->word[i] >= ' ' && in->word[i] <= '~' ? in->word[i] : '?');
    return brm_refuse(in->message, "line %lu: %s is \"%s\", but %s", in->line, what, shown, rule);
}

static brume_status read_number(reader *in, const char *what, double *value) {
    *value = 0;
    if (!next_word(in))
        return brm_refuse(in->message, "line %lu: the file ends where %s should follow", in->line,
                          what);
    *value = number_of(in);
    return fabs(*value) < 1e30 ? BRUME_OK : refuse_word(in, what, "must be a number below 1e30");
}

static brume_status skip_numbers(reader *in, const char *what, uint32_t count) {
    double unused;
    for (uint32_t i = 0; i < count; i++)
        BRM_TRY(read_number(in, what, &unused));
    return BRUME_OK;
}

static brume_status read_count(reader *in, const char *what, double least, uint32_t *count) {
    double value;
    BRM_TRY(read_number(in, what, &value));
    if (value < least || value != floor(value))
        return refuse_word(in, what,
                           least > 1 ? "must be a whole number from 2" : "must be a count");
    if (value > BRUME_MAX_IES_ANGLES)
        return brm_fail(in->message, BRUME_ERROR_LIMIT, "line %lu: %s is %.0f, and the limit is %d",
                        in->line, what, value, BRUME_MAX_IES_ANGLES);
    *count = (uint32_t)value;
    return BRUME_OK;
}

/* Tilt factors, here or in a file of their own, scale all directions alike. So they change
 * nothing in a profile whose peak is 1. */
static brume_status skip_labels_and_tilt(reader *in) {
    const char *start = in->at;
    while (!(take(in, "TILT") && take(in, "="))) {
        if (in->at == in->end)
            return brm_refuse(in->message, "%s",
                              memchr(start, 0, (size_t)(in->end - start))
                                  ? "this is UTF-16 or binary, and an IES file is ASCII text"
                                  : "no line starts with TILT=, so this is not an IES LM-63 file");
        skip_line(in);
    }
    if (!take(in, "INCLUDE") || (in->at < in->end && !is_delimiter(*in->at))) {
        skip_line(in);
        return BRUME_OK;
    }
    uint32_t count = 0;
    BRM_TRY(skip_numbers(in, "the lamp's geometry", 1));
    BRM_TRY(read_count(in, "the number of tilt angles", 0, &count));
    return skip_numbers(in, "a tilt angle or factor", 2 * count);
}

/* Leaves in peak_candela what the file's values are to be multiplied by. */
static brume_status read_header(reader *in, brm_web *web) {
    take(in, "\xef\xbb\xbf");
    /* From 1995 the first line names the edition, and the ballast-lamp factor has other uses. */
    bool is_from_1995 = (take(in, "IESNA:") || take(in, "IES:")) && take(in, "LM-63-") &&
                        !take(in, "1986") && !take(in, "1991");
    double type, ballast, ballast_lamp;
    BRM_TRY(skip_labels_and_tilt(in));
    BRM_TRY(skip_numbers(in, "the number of lamps or their lumens", 2));
    BRM_TRY(read_number(in, "the candela multiplier", &web->peak_candela));
    if (web->peak_candela <= 0)
        return refuse_word(in, "the candela multiplier", "must be above 0");
    BRM_TRY(read_count(in, "the number of vertical angles", 2, &web->vertical.count));
    BRM_TRY(read_count(in, "the number of horizontal angles", 1, &web->horizontal.count));
    BRM_TRY(read_number(in, "the photometric type", &type));
    if (type != BRUME_IES_C && type != BRUME_IES_B && type != BRUME_IES_A)
        return refuse_word(in, "the photometric type", "must be 1 (C), 2 (B) or 3 (A)");
    web->type = (brume_ies_type)type;
    BRM_TRY(skip_numbers(in, "the unit or a size of the luminaire", 4));
    BRM_TRY(read_number(in, "the ballast factor", &ballast));
    BRM_TRY(read_number(in, "the ballast-lamp factor", &ballast_lamp));
    /* A lamp with no ballast is often written with 0. */
    web->peak_candela *= ballast > 0 ? ballast : 1;
    web->peak_candela *= ballast_lamp > 0 && !is_from_1995 ? ballast_lamp : 1;
    return skip_numbers(in, "the input watts", 1);
}

static brume_status read_angles(reader *in, const char *what, double least, double most,
                                const brm_angles *angles) {
    double *at = angles->at;
    for (uint32_t i = 0; i < angles->count; i++) {
        BRM_TRY(read_number(in, what, &at[i]));
        if (at[i] < least || at[i] > most)
            return brm_refuse(in->message, "line %lu: %s is %g, but must be from %g to %g",
                              in->line, what, at[i], least, most);
        if (i > 0 && at[0] == 270 && at[i] <= 90) /* the half from 270 through 0 to 90 */
            at[i] += 360;
        if (i > 0 && at[i] < at[i - 1])
            return refuse_word(in, what, "the angles must rise, and be as many as the header says");
    }
    return BRUME_OK;
}

static brume_status read_both_angles(reader *in, const brm_web *web) {
    bool is_c = web->type == BRUME_IES_C, is_b = web->type == BRUME_IES_B;
    double vertical = is_c || is_b ? 180 : 90, horizontal = is_b ? 90 : 180;
    BRM_TRY(read_angles(in, "a vertical angle", is_c ? 0 : -vertical, vertical, &web->vertical));
    BRM_TRY(read_angles(in, "a horizontal angle", -horizontal, is_c ? 360 : horizontal,
                        &web->horizontal));
    double width = web->horizontal.at[web->horizontal.count - 1] - web->horizontal.at[0];
    bool closes = width == 0 || width == 90 || (width >= 180 && width <= 360);
    if (is_c ? closes : width > 0)
        return BRUME_OK;
    return brm_refuse(in->message, "line %lu: the horizontal angles span %g degrees, but %s",
                      in->line, width,
                      is_c ? "type C needs 0, 90, or from 180 to 360" : "types A and B need more");
}

static brume_status read_values(reader *in, brm_web *web) {
    size_t count = (size_t)web->vertical.count * web->horizontal.count;
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        BRM_TRY(read_number(in, "a candela value", &web->values[i]));
        peak = fmax(peak, web->values[i]);
    }
    if (next_word(in) && !isnan(number_of(in)))
        return brm_refuse(in->message,
                          "line %lu: there are more than the %u x %u candela values that the "
                          "header announces (a comma parts numbers; it is no decimal mark)",
                          in->line, (unsigned)web->vertical.count, (unsigned)web->horizontal.count);
    if (peak == 0)
        return brm_refuse(in->message, "line %lu: no candela value is above 0", in->line);
    for (size_t i = 0; i < count; i++) /* a photometer's noise can fall below 0 */
        web->values[i] = web->values[i] > 0 ? web->values[i] / peak : 0;
    web->peak_candela *= peak;
    return BRUME_OK;
}

brume_status brm_web_parse(const char *text, size_t size, const brume_config *config, brm_web *web,
                           brm_message *message) {
    reader in = {text, text + size, 1, text, message};
    *web = (brm_web){0};
    BRM_TRY(read_header(&in, web));
    size_t vertical = web->vertical.count, horizontal = web->horizontal.count;
    size_t count = vertical + horizontal + vertical * horizontal;
    if (count > (size_t)(in.end - in.at) / 2)
        return brm_refuse(message, "line %lu: the file ends before its %zu x %zu candela values",
                          in.line, vertical, horizontal);
    web->block = config->allocate(config->user, count * sizeof(double));
    if (!web->block)
        return brm_fail(message, BRUME_ERROR_MEMORY, "no memory for the profile's values");
    web->vertical.at = web->block;
    web->horizontal.at = web->vertical.at + vertical;
    web->values = web->horizontal.at + horizontal;
    BRM_TRY(read_both_angles(&in, web));
    return read_values(&in, web);
}
