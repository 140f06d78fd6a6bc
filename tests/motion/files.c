#include "files.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int enter_scratch_folder(void **state)
{
    const char *parent = getenv("TMPDIR");
    char *folder;
    if (asprintf(&folder, "%s/aftershock-motion-XXXXXX", parent ? parent : "/tmp") < 0)
        return -1;
    *state = folder;
    return mkdtemp(folder) ? chdir(folder) : -1;
}

int leave_scratch_folder(void **state)
{
    DIR *folder = opendir(*state);
    if (!folder)
        return -1;
    for (const struct dirent *entry; (entry = readdir(folder));)
        unlinkat(dirfd(folder), entry->d_name, 0);
    closedir(folder);
    const int result = rmdir(*state);
    free(*state);
    return result;
}

void write_bytes(const char *path, const char *bytes, size_t length)
{
    /* File systems flush a file that is rewritten in place, which is slow. */
    unlink(path);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

char *read_text(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    char *text = NULL;
    size_t size = 0;
    if (getdelim(&text, &size, '\0', file) < 0)
        text[0] = '\0';
    fclose(file);
    return text;
}

char *replaced(const char *text, const char *old, const char *new)
{
    const char *found = strstr(text, old);
    assert_non_null(found);
    char *result;
    assert_true(asprintf(&result, "%.*s%s%s", (int)(found - text), text, new, found + strlen(old)) >
                0);
    return result;
}

double sample_value(int channel, int index)
{
    return round(1500 * sin(0.9 * index + channel + 1)) / 1000;
}

char *at2_text(const char *direction, int channel, double dt_s)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fprintf(file,
            "PEER NGA STRONG MOTION DATABASE RECORD\nInvented, 1/2/2003, Test Bench, %s\n"
            "ACCELERATION TIME SERIES IN UNITS OF G\nNPTS= %d, DT= %.4f SEC,\n",
            direction, SAMPLE_COUNT, dt_s);
    for (int i = 0; i < SAMPLE_COUNT; i++)
        fprintf(file, "%15.6E%s", sample_value(channel, i),
                i % 5 == 4 || i == SAMPLE_COUNT - 1 ? "\n" : "");
    fclose(file);
    return text;
}

double v1_pair_time_s(int index)
{
    /* Past 100 s a time fills its field. */
    return 100 + 0.01 * index + (index >= 10 ? 0.004 : 0);
}

static void write_v1_header(FILE *file, int channel, bool pairs)
{
    static const char *const names[] = {" Up", "360 Deg", " 90 Deg"};
    fprintf(file,
            "Uncorrected Accelerogram Data\r\nInvented\r\n\r\nX  Start time:  1/02/03, 04:05\r\n"
            "Station Id. TEST\r\nTest Bench\r\nChan  %d: %s\r\n\r\n\r\n\r\n"
            "No. of Points = %6d  Record Length = 0.230 sec\r\n"
            "Units of uncor data are sec and %s.   Max  = %.3f g\r\n\r\n",
            channel + 1, names[channel], SAMPLE_COUNT, pairs ? "g/10" : "g", pairs ? 0.15 : 1.5);
    fprintf(file, "%5d    1    1    3    3\r\n", channel + 1);
    for (int line = 1; line < 14; line++)
        fputs(line < 7 ? "    0 -999\r\n" : "      .000-999.00000\r\n", file);
    if (!pairs)
        fprintf(file, "%6d Accelerogram points at 100 pts/sec in units of g.   Format: (8f9.6)\r\n",
                SAMPLE_COUNT);
}

char *v1_text(bool pairs)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    for (int channel = 0; channel < 3; channel++) {
        write_v1_header(file, channel, pairs);
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            if (pairs)
                fprintf(file, "%7.3f%7.3f", v1_pair_time_s(i), sample_value(channel, i));
            else
                fprintf(file, "%9.6f", sample_value(channel, i));
            if ((i + 1) % (pairs ? 5 : 8) == 0 || i == SAMPLE_COUNT - 1)
                fputs("\r\n", file);
        }
        fprintf(file, "/&  ---  End of Data for Channel %d  ---\r\n", channel + 1);
    }
    fclose(file);
    return text;
}

aft_status open_bytes(const char *bytes, size_t length, aft_record_def def, aft_record **record,
                      aft_error *error)
{
    static const char *const paths[] = {"record"};
    write_bytes(paths[0], bytes, length);
    def.paths = paths;
    def.path_count = 1;
    return aft_record_open(&def, record, error);
}

aft_record *open_text(const char *text, aft_record_def def)
{
    aft_error error;
    aft_record *record;
    if (open_bytes(text, strlen(text), def, &record, &error) != AFT_OK)
        fail_msg("%s\nfor\n%.300s", error.message, text);
    return record;
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("'%s' is missing from: %s", part, text);
}

void assert_refused(const char *text, aft_record_def def, int line, const char *cause)
{
    aft_error error = {0};
    aft_record *record;
    if (open_bytes(text, strlen(text), def, &record, &error) != AFT_ERROR_INPUT)
        fail_msg("this was not refused:\n%.300s", text);
    assert_null(record);
    char place[32];
    snprintf(place, sizeof place, "record:%d: ", line);
    assert_contains(error.message, cause);
    assert_contains(error.message, place);
    assert_contains(error.message, "; "); /* the cure follows */
}

bool warns_of(const aft_record *record, const char *part)
{
    for (int i = 0; aft_record_warning(record, i); i++)
        if (strstr(aft_record_warning(record, i), part))
            return true;
    return false;
}
