#include "world/run_writer.h"

#include "world/frame_codec.h"
#include "world/output_file.h"
#include "world/run_format.h"
#include "world/scene_codec.h"

#include <zstd.h>

/* Recording counts in the real-time factor, and what prediction leaves is mostly noise, on which
 * the search of higher levels is wasted. */
enum { COMPRESSION_LEVEL = 1 };

struct aft_run_writer {
    aft_output_file file;
    ZSTD_CCtx *compressor;
    aft_frame_codec codec;
    aft_bytes content, section;
    uint32_t frame_count;
};

/* Compresses and writes what has been put in `content`, and empties that. */
static aft_status write_section(aft_run_writer *writer, uint32_t tag, aft_error *error)
{
    const size_t content_size = writer->content.count;
    const size_t room = ZSTD_compressBound(content_size);
    writer->content.count = writer->section.count = 0;
    if (content_size > AFT_MAX_SECTION_SIZE)
        return aft_fail(error, AFT_ERROR_INPUT,
                        "the scene is too large for a run file; use fewer fragments");
    uint8_t *header = aft_put_space(&writer->section, AFT_SECTION_HEADER_SIZE + room);
    if (!header || writer->content.failed)
        return aft_fail_memory(error);

    const size_t stored_size = ZSTD_compress2(writer->compressor, header + AFT_SECTION_HEADER_SIZE,
                                              room, writer->content.items, content_size);
    if (ZSTD_isError(stored_size))
        return aft_fail(error, AFT_ERROR_SYSTEM, "cannot compress %s: %s", writer->file.path,
                        ZSTD_getErrorName(stored_size));
    aft_store_u32(header, tag);
    aft_store_u32(header + 4, (uint32_t)stored_size);
    aft_store_u32(header + 8, (uint32_t)content_size);
    aft_store_u32(header + 12,
                  aft_section_check(tag, (uint32_t)stored_size, (uint32_t)content_size));
    return aft_output_append(&writer->file, header, AFT_SECTION_HEADER_SIZE + stored_size, error);
}

static void release_buffers(aft_run_writer *writer)
{
    free(writer->content.items);
    free(writer->section.items);
    writer->content = writer->section = (aft_bytes){0};
}

static aft_status begin_file(aft_run_writer *writer, const char *path, const aft_run_scene *scene,
                             aft_error *error)
{
    writer->compressor = ZSTD_createCCtx();
    if (!writer->compressor || !aft_frame_codec_create(&writer->codec, &scene->structure))
        return aft_fail_memory(error);
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
    ZSTD_CCtx_setParameter(writer->compressor, ZSTD_c_checksumFlag, 1);

    uint8_t signature[AFT_RUN_SIGNATURE_SIZE] = AFT_RUN_MAGIC;
    aft_store_u32(signature + AFT_RUN_MAGIC_SIZE, AFT_RUN_VERSION);
    AFT_TRY(aft_output_create(&writer->file, path, error));
    AFT_TRY(aft_output_append(&writer->file, signature, sizeof signature, error));
    for (int i = 0; i < AFT_SCENE_SECTION_COUNT; i++) {
        aft_scene_sections[i].encode(&writer->content, scene);
        AFT_TRY(write_section(writer, aft_scene_sections[i].tag, error));
    }
    release_buffers(writer); /* frames need far less room than the shapes did */
    return AFT_OK;
}

aft_status aft_run_writer_create(const char *path, const aft_run_scene *scene,
                                 aft_run_writer **writer, aft_error *error)
{
    *writer = AFT_NEW(aft_run_writer, 1);
    if (!*writer)
        return aft_fail_memory(error);
    const aft_status status = begin_file(*writer, path, scene, error);
    if (status != AFT_OK) {
        aft_run_writer_destroy(*writer);
        *writer = NULL;
    }
    return status;
}

void aft_run_writer_destroy(aft_run_writer *writer)
{
    if (!writer)
        return;
    aft_output_close(&writer->file);
    ZSTD_freeCCtx(writer->compressor);
    aft_frame_codec_free(&writer->codec);
    release_buffers(writer);
    free(writer);
}

aft_status aft_run_writer_add(aft_run_writer *writer, const aft_run_frame *frame, aft_error *error)
{
    const bool is_key = writer->frame_count++ % AFT_KEY_FRAME_INTERVAL == 0;
    aft_frame_encode(&writer->codec, frame, is_key, &writer->content);
    return write_section(writer, is_key ? AFT_TAG_KEY_FRAME : AFT_TAG_FRAME, error);
}

aft_status aft_run_writer_finish(aft_run_writer *writer, aft_error *error)
{
    aft_put_u32(&writer->content, writer->frame_count);
    AFT_TRY(write_section(writer, AFT_TAG_END, error));
    return aft_output_sync(&writer->file, error);
}
