#ifndef AFT_CLI_RUN_COMMAND_H
#define AFT_CLI_RUN_COMMAND_H

/* `aftershock run`; argv[0] is "run". Returns the exit status. */
int aft_cli_run(int argc, char **argv);

#endif
