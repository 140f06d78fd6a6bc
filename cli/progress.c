#include "progress.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define REDRAW_S 0.1
#define LOG_LINE_S 10.0 /* a log gets a line this often, and at each quarter */
#define CLEAR_LINE "\r\033[K"

enum { BAR_WIDTH = 30 };

/* A signal handler can reach nothing but a global. */
static volatile sig_atomic_t is_interrupted;

static void note_interruption(int signal_number)
{
    (void)signal_number;
    is_interrupted = 1;
}

static void catch_signals(void)
{
    const struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);

    /* Under nohup, a run must outlive its terminal. */
    struct sigaction before;
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
}

static double clock_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

aft_cli_progress aft_cli_progress_begin(const char *label, const aft_simulation *simulation)
{
    catch_signals();
    return (aft_cli_progress){label, simulation, isatty(STDERR_FILENO), clock_s(), 0};
}

static void draw(const aft_cli_progress *progress, double fraction)
{
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= fraction * BAR_WIDTH ? '#' : '.';
    char time[32] = "";
    if (progress->simulation)
        snprintf(time, sizeof time, "  %.1f s", aft_simulation_time_s(progress->simulation));
    fprintf(stderr, "%s%-10s [%s] %3d%%%s%s", progress->is_terminal ? CLEAR_LINE : "",
            progress->label, bar, (int)(100 * fraction), time, progress->is_terminal ? "" : "\n");
}

bool aft_cli_progress_show(void *context, double fraction)
{
    aft_cli_progress *progress = context;
    const double now_s = clock_s();
    const bool is_new_quarter = (int)(4 * fraction) > (int)(4 * progress->shown_fraction);
    const double interval_s = progress->is_terminal ? REDRAW_S : LOG_LINE_S;
    if (is_new_quarter || now_s - progress->shown_at_s >= interval_s) {
        draw(progress, fraction);
        progress->shown_at_s = now_s;
        progress->shown_fraction = fraction;
    }
    return !is_interrupted;
}

void aft_cli_progress_end(const aft_cli_progress *progress)
{
    if (progress->is_terminal)
        fputs(CLEAR_LINE, stderr);
}
