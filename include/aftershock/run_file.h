/* Reads a recorded run. docs/outputs.md describes the format. */
#ifndef AFTERSHOCK_RUN_FILE_H
#define AFTERSHOCK_RUN_FILE_H

#include <aftershock/error.h>
#include <aftershock/placement.h>

#include <stdbool.h>

#define AFT_RUN_FILE_NAME "run.aft" /* in a run's folder */

/* One thread at a time may use a handle; any number of handles may read one file. */
typedef struct aft_run_file aft_run_file;

/* A file that was cut short opens with the whole frames it has, which may be none. A file that is
 * not a run, has lost its scene or has a newer format is an input error. */
AFT_API aft_status aft_run_file_open(const char *path, aft_run_file **file, aft_error *error);
AFT_API void aft_run_file_close(aft_run_file *file); /* accepts NULL */

/* Frame k shows time k / fps. */
AFT_API int aft_run_file_frame_count(const aft_run_file *file);
AFT_API double aft_run_file_fps(const aft_run_file *file);
AFT_API int aft_run_file_fragment_count(const aft_run_file *file);

/* False when the run was interrupted, or is still being written. */
AFT_API bool aft_run_file_is_finished(const aft_run_file *file);

/* Fills in one placement for each fragment, to within 0.02 mm a metre from its centroid. Frames may
 * be read in any order, though rising order is fastest. A damaged frame is an input error. */
AFT_API aft_status aft_run_file_read(aft_run_file *file, int frame, aft_placement *placements,
                                     aft_error *error);

#endif
