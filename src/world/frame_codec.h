/* The contents of a frame's section: what the frames before it could not predict. */
#ifndef AFT_WORLD_FRAME_CODEC_H
#define AFT_WORLD_FRAME_CODEC_H

#include "world/bytes.h"
#include "world/run_file.h"

/* What the writer and the reader each remember of the frames so far. */
typedef struct aft_frame_codec {
    size_t fragment_count, bond_count, building_count;
    uint32_t *values, *rates; /* [7][fragments]: quantised poses, and their last change */
    uint8_t *bond_states;     /* [bonds] */
    aft_run_damage *damage;   /* [buildings], when decoding */
    double time_s;            /* likewise */
} aft_frame_codec;

/* False when out of memory. Free it either way. */
bool aft_frame_codec_create(aft_frame_codec *codec, const aft_structure *structure);
void aft_frame_codec_free(aft_frame_codec *codec);

/* A key frame depends on no other. Any other must follow the frame before it. */
void aft_frame_encode(aft_frame_codec *codec, const aft_run_frame *frame, bool is_key,
                      aft_bytes *bytes);
void aft_frame_decode(aft_frame_codec *codec, bool is_key, aft_cursor *cursor);

/* Of the frame last decoded. */
void aft_frame_poses(const aft_frame_codec *codec, aft_pose *poses);

#endif
