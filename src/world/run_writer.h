/* Records a run so that the file opens, up to its last whole frame, however the process ends. */
#ifndef AFT_WORLD_RUN_WRITER_H
#define AFT_WORLD_RUN_WRITER_H

#include "world/run_file.h"

typedef struct aft_run_writer aft_run_writer;

/* Creates the file, which must not exist, and writes the scene. Nothing of `scene` is kept. */
aft_status aft_run_writer_create(const char *path, const aft_run_scene *scene,
                                 aft_run_writer **writer, aft_error *error);
void aft_run_writer_destroy(aft_run_writer *writer);

/* After a failure the writer can only be destroyed. */
aft_status aft_run_writer_add(aft_run_writer *writer, const aft_run_frame *frame, aft_error *error);

/* Marks the run as finished, and waits for the disk. */
aft_status aft_run_writer_finish(aft_run_writer *writer, aft_error *error);

#endif
