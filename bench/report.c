#include "report.h"

#include "base/tasks.h"

#include <stdio.h>
#include <string.h>

static void print_processor_name(void)
{
    char name[128] = "unknown";
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (file) {
        for (char line[256]; fgets(line, sizeof line, file);)
            if (sscanf(line, "model name : %127[^\n]", name) == 1)
                break;
        fclose(file);
    }
    fputs(name, stdout);
}

void bench_print_heading(const char *title)
{
    printf("## %s\n\nProcessor: ", title);
    print_processor_name();
    printf(", %d cores available. Aftershock %s.\n\n", aft_processor_count(), AFT_VERSION);
}

void bench_print_columns(const char *row)
{
    printf("\n%s\n|", row);
    for (const char *bar = strchr(row + 1, '|'); bar; bar = strchr(bar + 1, '|'))
        fputs("---|", stdout);
    putchar('\n');
}

const char *bench_verdict(bool is_trial, bool is_met)
{
    if (is_trial)
        return "not judged on a trial";
    return is_met ? "met" : "**missed**";
}
