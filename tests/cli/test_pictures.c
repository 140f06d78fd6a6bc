/* That the commands reach the pictures. What they show is tested beside the renderer. */
#include "program.h"

#include <aftershock/run.h>

#include <dirent.h>
#include <unistd.h>

#define SCENE                                                                                      \
    "duration: 0.2\nbuildings: [{fragments: 8, boxes: [{min: [0, 0, 0], max: [1, 1, 1]}]}]"

/* The library's list must be exact, or --overwrite would leave stale files behind. */
static void expect_every_output_and_no_other(void)
{
    int count = 0;
    for (const char *const *name = aft_run_output_names(); *name; name++, count++) {
        char path[256];
        snprintf(path, sizeof path, "out/%s", *name);
        if (size_of(path) == 0)
            fail_msg("%s is missing or empty", path);
    }
    DIR *folder = opendir("out");
    assert_non_null(folder);
    while (readdir(folder))
        count--;
    closedir(folder);
    assert_int_equal(count, -2); /* "." and ".." */
}

static void a_run_ends_with_its_pictures(void **state)
{
    (void)state;
    write_text("scene.yaml", SCENE);
    const outcome result = expect_exit(0, "run scene.yaml -o out");
    assert_contains(result.messages, "video.mp4");
    expect_every_output_and_no_other();
}

static void render_needs_only_a_run_file_even_if_cut_short(void **state)
{
    (void)state;
    write_text("scene.yaml", SCENE);
    expect_exit(0, "run scene.yaml -o out --no-pictures");
    assert_int_equal(unlink("scene.yaml"), 0);
    assert_int_equal(truncate("out/run.aft", (off_t)size_of("out/run.aft") - 100), 0);
    expect_exit(0, "render out");
    expect_every_output_and_no_other();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_run_ends_with_its_pictures),
        scratch_test(render_needs_only_a_run_file_even_if_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
