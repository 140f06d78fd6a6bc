#include "render_command.h"

#include "command.h"
#include "progress.h"
#include "report.h"

#include <aftershock/run.h>

#include <getopt.h>
#include <stdio.h>

static const char help[] =
    "Usage: aftershock render DIR [--threads N]\n"
    "\n"
    "Draws the pictures and video of the run in DIR again, from its run file alone.\n"
    "A run that was interrupted is drawn as far as it got.\n"
    "\n"
    "Options:\n"
    "  --threads N   use N threads (default: one for each processor)\n"
    "\n"
    "Example:\n"
    "  aftershock run house.yaml -o out --no-pictures && aftershock render out\n";

int aft_cli_draw_pictures(const char *folder, int thread_count)
{
    aft_cli_progress progress = aft_cli_progress_begin("Drawing", NULL);
    aft_render_def def = AFT_RENDER_DEF_INIT;
    def.folder = folder;
    def.thread_count = thread_count;
    def.progress = aft_cli_progress_show;
    def.progress_context = &progress;
    aft_error error;
    const aft_status status = aft_render(&def, &error);
    aft_cli_progress_end(&progress);
    return status == AFT_OK ? AFT_EXIT_DONE : aft_cli_fail(&error);
}

int aft_cli_render(int argc, char **argv)
{
    enum { THREADS = 256, HELP };
    static const struct option options[] = {
        {"threads", required_argument, NULL, THREADS}, {"help", no_argument, NULL, HELP}, {0}};
    int thread_count = 0;
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == 'h' || option == HELP) {
            fputs(help, stdout);
            return AFT_EXIT_DONE;
        }
        if (option != THREADS)
            return aft_cli_bad_option(option, argv);
        if (!aft_cli_thread_count(argv[0], optarg, &thread_count))
            return AFT_EXIT_BAD_INPUT;
    }
    const char *folder = aft_cli_operand(argc, argv, "folder");
    if (!folder)
        return AFT_EXIT_BAD_INPUT;
    const int exit_status = aft_cli_draw_pictures(folder, thread_count);
    if (exit_status == AFT_EXIT_DONE)
        aft_cli_report_files(folder);
    return exit_status;
}
