/* How every Aftershock call reports failure. The library never prints and never exits. */
#ifndef AFTERSHOCK_ERROR_H
#define AFTERSHOCK_ERROR_H

#if defined(__GNUC__)
#define AFT_API __attribute__((visibility("default")))
#else
#define AFT_API
#endif

typedef enum aft_status {
    AFT_OK = 0,
    AFT_ERROR_INPUT = 1,     /* the caller's file or value is wrong; the message gives the cure */
    AFT_ERROR_SYSTEM = 2,    /* memory, the disk or a helper program failed */
    AFT_ERROR_NUMERIC = 3,   /* the simulation stopped being finite */
    AFT_ERROR_CANCELLED = 4, /* a progress callback asked to stop */
} aft_status;

/* Owned by the caller, and filled in only when a call fails. Any call accepts NULL instead. */
typedef struct aft_error {
    aft_status status;
    char message[1024];
} aft_error;

#endif
