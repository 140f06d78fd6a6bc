/* The stills, crack drawings, plot and video of a run. docs/pictures.md describes them. */
#ifndef AFT_WORLD_PICTURES_H
#define AFT_WORLD_PICTURES_H

#include "base/error.h"

#include <stdbool.h>

/* Writes before.png, during.png, after.png, cracks.png, plot.png and video.mp4 into `folder`,
 * which must exist, from the run file alone. Each file appears whole or not at all.
 *
 * `thread_count` is 0 for one thread a processor; the pictures do not depend on it. `progress`
 * may be NULL. It is called on the caller's thread with a fraction that rises to 1, and cancels
 * the work, with AFT_ERROR_CANCELLED, by returning false. */
aft_status aft_pictures_make(const char *run_path, const char *folder, int thread_count,
                             bool (*progress)(void *context, double fraction), void *context,
                             aft_error *error);

#endif
