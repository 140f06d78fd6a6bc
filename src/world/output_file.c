#include "world/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static aft_status fail_writing(const char *path, int cause, aft_error *error)
{
    const bool is_full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
    return aft_fail(error, AFT_ERROR_SYSTEM, "cannot write %s: %s; %s", path, strerror(cause),
                    is_full ? "free some space, or lower fps" : "choose another output folder");
}

aft_status aft_output_create(aft_output_file *file, const char *path, aft_error *error)
{
    *file = (aft_output_file){0};
    snprintf(file->path, sizeof file->path, "%s", path);
    file->descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    file->is_open = file->descriptor >= 0;
    return file->is_open ? AFT_OK : fail_writing(path, errno, error);
}

aft_status aft_output_append(aft_output_file *file, const void *record, size_t size,
                             aft_error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = write(file->descriptor, (const char *)record + done, size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            const int cause = errno;
            const bool is_tidy = ftruncate(file->descriptor, file->size) == 0;
            return fail_writing(file->path, is_tidy ? cause : errno, error);
        }
    }
    file->size += (off_t)size;
    return AFT_OK;
}

aft_status aft_output_sync(aft_output_file *file, aft_error *error)
{
    return fdatasync(file->descriptor) == 0 ? AFT_OK : fail_writing(file->path, errno, error);
}

void aft_output_close(aft_output_file *file)
{
    if (file->is_open)
        close(file->descriptor);
    file->is_open = false;
}

static aft_status write_and_rename(aft_output_file *file, const char *path, const char *text,
                                   aft_error *error)
{
    AFT_TRY(aft_output_append(file, text, strlen(text), error));
    AFT_TRY(aft_output_sync(file, error));
    return rename(file->path, path) == 0 ? AFT_OK : fail_writing(path, errno, error);
}

aft_status aft_output_write_whole(const char *path, const char *text, aft_error *error)
{
    char partial_path[PATH_MAX];
    if (snprintf(partial_path, sizeof partial_path, "%s.partial", path) >= PATH_MAX)
        return fail_writing(path, ENAMETOOLONG, error);
    unlink(partial_path); /* left by a process that was killed here */

    aft_output_file file;
    AFT_TRY(aft_output_create(&file, partial_path, error));
    const aft_status status = write_and_rename(&file, path, text, error);
    aft_output_close(&file);
    if (status != AFT_OK)
        unlink(partial_path);
    return status;
}
