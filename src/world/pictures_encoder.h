/* Feeds frames to the ffmpeg program, which writes H.264 in an MP4 file. */
#ifndef AFT_WORLD_PICTURES_ENCODER_H
#define AFT_WORLD_PICTURES_ENCODER_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct aft_encoder {
    pid_t process;
    int socket;       /* its standard input */
    FILE *complaints; /* its standard error */
    size_t frame_size;
} aft_encoder;

/* Both sizes are even. */
aft_status aft_encoder_start(aft_encoder *encoder, const char *path, int width_px, int height_px,
                             int fps, aft_error *error);

/* Pixels are 0xffRRGGBB. */
aft_status aft_encoder_add(aft_encoder *encoder, const uint32_t *pixels, aft_error *error);

/* Ends a started encoder. If `status`, that of the work so far, is AFT_OK, it completes the file
 * and returns how that went. Otherwise it abandons the file and returns `status`. */
aft_status aft_encoder_end(aft_encoder *encoder, aft_status status, aft_error *error);

#endif
