#include "world/pictures_encoder.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns an errno value. ffmpeg gets its own process group, so that Ctrl-C reaches only us and is
 * reported as a cancellation, not as ffmpeg's failure. */
static int spawn(aft_encoder *encoder, char *const *arguments, int input)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(encoder->complaints), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(encoder->complaints), STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int cause =
        posix_spawnp(&encoder->process, arguments[0], &actions, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Returns an errno value. A socket, unlike a pipe, can be written without risking SIGPIPE. */
static int connect_to(aft_encoder *encoder, char *const *arguments)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    const int cause = spawn(encoder, arguments, ends[1]);
    close(ends[1]);
    if (cause)
        close(ends[0]);
    encoder->socket = ends[0];
    return cause;
}

aft_status aft_encoder_start(aft_encoder *encoder, const char *path, int width_px, int height_px,
                             int fps, aft_error *error)
{
    /* "file:" stops a path from being taken for an option or another protocol. */
    char size[32], rate[16], target[PATH_MAX + 8];
    snprintf(size, sizeof size, "%dx%d", width_px, height_px);
    snprintf(rate, sizeof rate, "%d", fps);
    snprintf(target, sizeof target, "file:%s", path);
    /* One thread, because x264's output depends on how many it has. */
    /* clang-format off */
    char *const arguments[] = {
        "ffmpeg", "-nostdin", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb32", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-threads", "1",
        "-movflags", "+faststart", "-f", "mp4", target, NULL};
    /* clang-format on */
    *encoder = (aft_encoder){.complaints = tmpfile(),
                             .frame_size = (size_t)width_px * (size_t)height_px * sizeof(uint32_t)};
    if (!encoder->complaints)
        return aft_fail(error, AFT_ERROR_SYSTEM, "cannot make a temporary file: %s",
                        strerror(errno));
    const int cause = connect_to(encoder, arguments);
    if (cause == 0)
        return AFT_OK;
    fclose(encoder->complaints);
    return aft_fail(error, AFT_ERROR_SYSTEM,
                    "cannot start ffmpeg, which makes the video: %s; install the ffmpeg package",
                    strerror(cause));
}

static aft_status fail_with_complaint(aft_encoder *encoder, aft_error *error)
{
    char line[512];
    const ssize_t size = pread(fileno(encoder->complaints), line, sizeof line - 1, 0);
    line[size > 0 ? size : 0] = '\0';
    line[strcspn(line, "\n")] = '\0';
    return aft_fail(error, AFT_ERROR_SYSTEM, "ffmpeg could not write the video: %s",
                    line[0] ? line : "it stopped without saying why");
}

aft_status aft_encoder_add(aft_encoder *encoder, const uint32_t *pixels, aft_error *error)
{
    for (size_t done = 0; done < encoder->frame_size;) {
        const ssize_t sent = send(encoder->socket, (const char *)pixels + done,
                                  encoder->frame_size - done, MSG_NOSIGNAL);
        if (sent >= 0)
            done += (size_t)sent;
        else if (errno != EINTR)
            return fail_with_complaint(encoder, error);
    }
    return AFT_OK;
}

aft_status aft_encoder_end(aft_encoder *encoder, aft_status status, aft_error *error)
{
    if (status != AFT_OK)
        kill(encoder->process, SIGKILL);
    close(encoder->socket);
    int outcome = 0;
    while (waitpid(encoder->process, &outcome, 0) < 0 && errno == EINTR)
        continue;
    /* Only errors are logged, so any complaint counts, whatever the exit status. */
    if (status == AFT_OK && (outcome != 0 || lseek(fileno(encoder->complaints), 0, SEEK_END) > 0))
        status = fail_with_complaint(encoder, error);
    fclose(encoder->complaints);
    return status;
}
