/* OBJ and PLY, made safe for assimp, which skips an indented line, drops a vertex that it cannot
 * read, and makes up those that a file lacks, all without a word. */
#include "io/model_job.h"

#include <stdlib.h>
#include <string.h>

static bool starts(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static char *next_line(char *line) { return strchr(line, '\n') + 1; }

bool io_tidy_text(io_bytes *text, io_error *error) {
    if (memchr(text->data, 0, text->size))
        return io_fail(error, "this is UTF-16 or binary, where ASCII or UTF-8 text should be");
    const char *from = text->data + (starts(text->data, "\xef\xbb\xbf") ? 3 : 0);
    const char *end = text->data + text->size;
    char *to = text->data;
    while (from < end) {
        from += strspn(from, " \t");
        size_t whole = strcspn(from, "\r\n"), kept = whole;
        while (kept > 0 && (from[kept - 1] == ' ' || from[kept - 1] == '\t'))
            kept--;
        const char *next = from + whole + (starts(from + whole, "\r\n") ? 2 : 1);
        memmove(to, from, kept);
        to += kept;
        *to++ = '\n';
        from = next;
    }
    *to = '\0';
    text->size = (size_t)(to - text->data);
    return true;
}

/* How many words a line has before any comment, or -1 if one holds a character not in `allowed`. */
static int count_numbers(const char *line, const char *allowed) {
    for (int count = 0;; count++) {
        line += strspn(line, " \t");
        if (*line == '\n' || *line == '#')
            return count;
        size_t length = strspn(line, allowed);
        line += length;
        if (length == 0 || !strchr(" \t\n#", *line))
            return -1;
    }
}

static const char decimal[] = "0123456789.-+eE";

static bool refuse_line(const char *line, size_t number, const char *rule, io_error *error) {
    char shown[61] = "";
    for (size_t i = 0; i < sizeof shown - 1 && line[i] != '\n'; i++)
        shown[i] = (char)(line[i] == '\t' || (line[i] >= ' ' && line[i] <= '~') ? line[i] : '?');
    return io_fail(error, "line %zu: %s, not \"%s\"", number, rule, shown);
}

/* Such as a no-break space or a terminal's colour code. */
static bool has_odd_character(const char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)text[i] > '~' || text[i] == '\033')
            return true;
    return false;
}

static const char plain_start[] = "a statement must start with a word in ASCII and a plain space";

/* What an OBJ line fails to be, or null. */
static const char *obj_fault(const char *line) {
    size_t length = strcspn(line, " \t\n");
    if (line[0] != '#' && has_odd_character(line, length))
        return plain_start;
    if (line[0] == 'v' && length == 1) {
        int count = count_numbers(line + 1, decimal);
        bool fits = count == 3 || count == 4 || count == 6;
        return fits ? NULL : "a vertex must be 3, 4 or 6 numbers, with a point as the decimal mark";
    }
    if (line[0] == 'f' && length == 1)
        return count_numbers(line + 1, "0123456789-+/") >= 3 ? NULL
                                                             : "a face must be 3 or more indices";
    return NULL;
}

/* In one quick pass, since assimp takes minutes and gigabytes to get past the limit. */
static size_t count_obj_triangles(char *text) {
    size_t count = 0;
    for (char *line = text; strchr(line, '\n'); line = next_line(line)) {
        if (!starts(line, "f ") && !starts(line, "f\t"))
            continue;
        size_t corners = 0, length = strcspn(line, "#\n");
        for (size_t i = 2; i < length; i++)
            corners += (line[i - 1] <= ' ') & (line[i] > ' ');
        count += corners > 2 ? corners - 2 : 0;
    }
    return count;
}

bool io_prepare_obj(io_model_job *job) {
    if (!io_tidy_text(&job->text, job->error))
        return false;
    for (char *join = job->text.data; (join = strstr(join, "\\\n"));)
        join[0] = join[1] = ' '; /* a line that is continued */
    if (!io_check_model_size(1, (double)count_obj_triangles(job->text.data), 0, job->error))
        return false;
    size_t number = 1;
    for (char *line = job->text.data; strchr(line, '\n'); line = next_line(line), number++) {
        /* assimp takes any line that starts with a letter of its own for a statement. */
        size_t length = strcspn(line, "\n"), word = strcspn(line, " \t\n");
        const char *fault = obj_fault(line);
        if (fault)
            return refuse_line(line, number, fault, job->error);
        if (word > 1 && strchr("flp", line[0]))
            line[0] = '#';
        char *comment = strchr("vf", line[0]) ? memchr(line, '#', length) : NULL;
        if (comment)
            memset(comment, ' ', length - (size_t)(comment - line));
    }
    return true;
}

/* The number of records that a PLY header announces. It ends at `end`. */
static bool count_records(const char *header, const char *end, size_t *records, io_error *error) {
    *records = 0;
    for (const char *line = header; line < end; line += strcspn(line, "\r\n") + 1) {
        if (!starts(line, "element"))
            continue;
        const char *name = line + 7 + strspn(line + 7, " \t");
        unsigned long long count = strtoull(name + strcspn(name, " \t\r\n"), NULL, 10);
        if (count > IO_MAX_PRIMITIVES)
            return io_fail(error, "it announces %llu elements, and the limit is %d", count,
                           IO_MAX_PRIMITIVES);
        *records += count;
    }
    return true;
}

/* assimp drops a line feed that opens the data, taking it for the rest of a CRLF. */
static bool prepare_binary_ply(io_bytes *text, char *header_end, io_error *error) {
    size_t records, header = (size_t)(header_end - text->data);
    if (!count_records(text->data, header_end, &records, error))
        return false;
    if (records > text->size - header)
        return io_fail(error, "the file is truncated: it cannot hold its %zu elements", records);
    if (*header_end == '\n') {
        memmove(header_end + 1, header_end, text->size++ - header);
        *header_end = '\r';
    }
    return true;
}

/* Where the word end_header ends, or null. */
static char *end_of_header(char *text) {
    char *word = strstr(text, "\nend_header");
    return word ? word + strlen("\nend_header") : NULL;
}

/* The numbers that a record of an ASCII file must have, going by the header's lines from
 * `property` on. A list says its own length. */
static int numbers_due(char *property, const char *record, int present) {
    int due = 0;
    for (; !starts(property, "element") && !starts(property, "end_header");
         property = next_line(property)) {
        if (!starts(property, "property"))
            continue;
        bool is_list = starts(property + 8 + strspn(property + 8, " \t"), "list");
        long length = is_list && due < present ? strtol(record, NULL, 10) : 0;
        if (length < 0 || length > present)
            return -1;
        for (long i = 0; i <= length; i++, due++) {
            record += strcspn(record, " \t\n");
            record += strspn(record, " \t");
        }
    }
    return due;
}

typedef struct ply_cursor {
    char *line;
    size_t number;
} ply_cursor;

static bool check_element(char *element, ply_cursor *at, io_error *error) {
    size_t records;
    if (!count_records(element, element + 1, &records, error))
        return false;
    for (size_t done = 0; done < records; at->line = next_line(at->line), at->number++) {
        if (!*at->line)
            return io_fail(error, "the file is truncated: it has %zu lines of its \"%.*s\"", done,
                           (int)strcspn(element, "\n"), element);
        if (*at->line == '\n')
            continue;
        int present = count_numbers(at->line, decimal);
        if (present < 1 || present != numbers_due(next_line(element), at->line, present))
            return refuse_line(at->line, at->number,
                               "an element must be the numbers that the header lists", error);
        done++;
    }
    return true;
}

static void drop_empty_lines(io_bytes *text) {
    char *to = text->data;
    for (const char *from = text->data; *from; from++)
        if (*from != '\n' || (to > text->data && to[-1] != '\n'))
            *to++ = *from;
    text->size = (size_t)(to - text->data);
}

bool io_prepare_ply(io_model_job *job) {
    io_bytes *text = &job->text;
    char *end = end_of_header(text->data), *binary = strstr(text->data, "\nformat binary");
    if (starts(text->data, "ply") && binary && end)
        return prepare_binary_ply(text, end, job->error);
    if (!io_tidy_text(text, job->error))
        return false;
    end = end_of_header(text->data);
    if (!starts(text->data + strspn(text->data, "\n"), "ply\n") || !end)
        return io_fail(job->error, "a PLY file must have a header from \"ply\" to \"end_header\"");
    ply_cursor at = {next_line(end), 1};
    for (char *line = text->data; line < at.line; line = next_line(line), at.number++)
        if (has_odd_character(line, strcspn(line, " \t\n")))
            return refuse_line(line, at.number, plain_start, job->error);
    for (char *line = text->data; line < end; line = next_line(line))
        if (starts(line, "element") && !check_element(line, &at, job->error))
            return false;
    if (at.line[strspn(at.line, "\n")])
        return io_fail(job->error, "line %zu: there are more elements than the header announces",
                       at.number);
    drop_empty_lines(text);
    return true;
}
