/* Nothing finished, and nothing of anyone else's, is lost from an output folder. */
#include "program.h"

#include <aftershock/run_file.h>

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define SCENE                                                                                      \
    "buildings: [{fragments: 8, boxes: [{min: [0, 0, 0], max: [1, 1, 1]}]}]\n"                     \
    "probes: [{name: p, at: [0, 0, 1]}]\n"
#define QUICK "run quick.yaml -o out --no-pictures"
#define ENDLESS "run endless.yaml -o out --no-pictures --threads 1"

static void write_scenarios(void)
{
    write_text("quick.yaml", "duration: 0.1\n" SCENE);
    write_text("endless.yaml", "duration: 86400\nfps: 100\n" SCENE);
}

/* Returns once it has recorded some frames. */
static process start_endless_run(void)
{
    write_scenarios();
    const process child = start_program(AFT_PROGRAM, ENDLESS, 0);
    while (size_of("out/probes.csv") < 2000) {
        assert_int_equal(waitpid(child.id, NULL, WNOHANG), 0);
        usleep(1000);
    }
    return child;
}

/* The frames and the rows that an unfinished run left, all of which must be whole. */
static void check_what_was_kept(int most_rows_missing)
{
    aft_error error;
    aft_run_file *file;
    assert_ok(aft_run_file_open("out/run.aft", &file, &error));
    assert_false(aft_run_file_is_finished(file) || exists("out/summary.json"));
    const int frame_count = aft_run_file_frame_count(file);
    aft_placement *placements =
        calloc((size_t)aft_run_file_fragment_count(file), sizeof *placements);
    assert_true(frame_count > 10);
    assert_ok(aft_run_file_read(file, frame_count - 1, placements, &error));
    assert_between(placements[0].centroid_m[2], 0.01, 0.99);
    free(placements);
    aft_run_file_close(file);

    char *table = read_bytes("out/probes.csv", NULL);
    assert_between(count_lines(table) - 1, frame_count - most_rows_missing, frame_count);
    free(table);
}

static void expect_clean_stop(int signal_number)
{
    const process child = start_endless_run();
    kill(child.id, signal_number);
    const outcome result = finish_program(child);
    assert_int_equal(result.status, 1);
    assert_contains(result.messages, "interrupted at");
    assert_contains(result.messages, "Kept");
    check_what_was_kept(0);
}

static void ctrl_c_stops_cleanly(void **state)
{
    (void)state;
    expect_clean_stop(SIGINT);
}

static void termination_stops_cleanly(void **state)
{
    (void)state;
    expect_clean_stop(SIGTERM);
}

static void a_killed_run_opens_and_can_be_run_again(void **state)
{
    (void)state;
    const process child = start_endless_run();
    kill(child.id, SIGKILL);
    assert_int_equal(finish_program(child).status, 128 + SIGKILL);
    check_what_was_kept(1);
    expect_exit(0, QUICK);
    assert_true(exists("out/summary.json"));
}

static void a_full_disk_fails_and_keeps_the_frames(void **state)
{
    (void)state;
    write_scenarios();
    const outcome result = finish_program(start_program(AFT_PROGRAM, ENDLESS, 50000));
    assert_int_equal(result.status, 1);
    assert_contains(result.messages, "free some space");
    assert_contains(result.messages, "Kept");
    check_what_was_kept(1);
}

static void a_run_that_lost_even_its_scene_can_be_run_again(void **state)
{
    (void)state;
    write_scenarios();
    assert_int_equal(finish_program(start_program(AFT_PROGRAM, QUICK, 5)).status, 1);
    assert_true(exists("out/run.aft"));
    expect_exit(0, QUICK);
}

static void a_folder_in_use_is_refused(void **state)
{
    (void)state;
    const process child = start_endless_run();
    kill(child.id, SIGSTOP);
    const outcome second = finish_program(start_program(AFT_PROGRAM, QUICK " --overwrite", 0));
    kill(child.id, SIGKILL);
    finish_program(child);
    assert_int_equal(second.status, 2);
    assert_contains(second.messages, "another run is using");
    check_what_was_kept(1);
}

static void a_finished_run_is_replaced_only_when_asked(void **state)
{
    (void)state;
    write_scenarios();
    expect_exit(0, QUICK " --seed 3");
    write_text("out/after.png", "of the old run");
    write_text("out/notes.txt", "the user's");
    const outcome refusal = expect_exit(2, QUICK " --seed 4");
    assert_contains(refusal.messages, "--overwrite");
    json_t *summary = load_summary("out");
    assert_true(number_at(summary, "seed") == 3 && exists("out/after.png"));
    json_decref(summary);

    assert_int_equal(unlink("out/summary.json"), 0);
    expect_exit(2, QUICK " --seed 4");

    expect_exit(0, QUICK " --seed 4 --overwrite");
    summary = load_summary("out");
    assert_true(number_at(summary, "seed") == 4);
    assert_true(exists("out/notes.txt") && !exists("out/after.png"));
    json_decref(summary);
}

static void other_peoples_files_are_left_alone(void **state)
{
    (void)state;
    write_scenarios();
    assert_int_equal(mkdir("out", 0777), 0);
    const char *const names[] = {"out/plot.png", "out/summary.json", "out/run.aft"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        write_text(names[i], "mine");
        const outcome refusal = expect_exit(2, QUICK);
        assert_contains(refusal.messages, names[i] + strlen("out/"));
        assert_int_equal(size_of(names[i]), 4);
        assert_int_equal(unlink(names[i]), 0);
    }
    expect_exit(0, QUICK);
    expect_exit(0, "run quick.yaml -o . --no-pictures");
    expect_exit(0, "run quick.yaml -o new/deep/folder/ --no-pictures");
    assert_true(exists("endless.yaml") && exists("new/deep/folder/summary.json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(ctrl_c_stops_cleanly),
        scratch_test(termination_stops_cleanly),
        scratch_test(a_killed_run_opens_and_can_be_run_again),
        scratch_test(a_full_disk_fails_and_keeps_the_frames),
        scratch_test(a_run_that_lost_even_its_scene_can_be_run_again),
        scratch_test(a_folder_in_use_is_refused),
        scratch_test(a_finished_run_is_replaced_only_when_asked),
        scratch_test(other_peoples_files_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
