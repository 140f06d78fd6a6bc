/* A file that grows by whole records, each handed to the operating system at once. */
#ifndef AFT_WORLD_OUTPUT_FILE_H
#define AFT_WORLD_OUTPUT_FILE_H

#include "base/error.h"

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

/* Closed when zeroed. */
typedef struct aft_output_file {
    bool is_open;
    int descriptor;
    off_t size;
    char path[PATH_MAX];
} aft_output_file;

/* Fails if anything is already at `path`. */
aft_status aft_output_create(aft_output_file *file, const char *path, aft_error *error);

/* When the disk takes only part of the record, that part is removed again. */
aft_status aft_output_append(aft_output_file *file, const void *record, size_t size,
                             aft_error *error);

/* Waits until the disk has everything, which is when some file systems first say they are full. */
aft_status aft_output_sync(aft_output_file *file, aft_error *error);

void aft_output_close(aft_output_file *file);

/* Writes a small file so that it appears whole or not at all. */
aft_status aft_output_write_whole(const char *path, const char *text, aft_error *error);

#endif
