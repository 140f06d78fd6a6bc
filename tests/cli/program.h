/* Runs the real command, in the test's scratch folder. */
#ifndef AFT_TESTS_PROGRAM_H
#define AFT_TESTS_PROGRAM_H

#include "scratch.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/types.h>

typedef struct process {
    pid_t id;
    FILE *output, *messages;
} process;

typedef struct outcome {
    int status; /* the exit status, or 128 plus the signal that ended it */
    char output[8192], messages[8192];
} outcome;

/* `arguments` are separated by single spaces. A `file_limit` above 0 caps each file's size. */
process start_program(const char *program, const char *arguments, size_t file_limit);
outcome finish_program(process child);

/* Runs `aftershock arguments`, which must exit with `status`. */
outcome expect_exit(int status, const char *arguments);

/* To be released with json_decref. */
json_t *load_summary(const char *folder);
double number_at(const json_t *object, const char *key);
const char *text_at(const json_t *object, const char *key);

int count_lines(const char *text);

#endif
