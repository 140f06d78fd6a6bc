/* `aftershock motion`. */
#ifndef AFT_CLI_MOTION_COMMAND_H
#define AFT_CLI_MOTION_COMMAND_H

/* `argv[0]` is "motion". Returns the exit status. */
int aft_cli_motion(int argc, char **argv);

#endif
