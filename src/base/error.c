#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void aft_error_set(aft_error *error, aft_status status, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

void aft_error_prefix(aft_error *error, const char *format, ...)
{
    if (!error)
        return;
    const aft_error inner = *error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    const size_t used = strlen(error->message);
    const size_t kept = strnlen(inner.message, sizeof error->message - 1 - used);
    memcpy(error->message + used, inner.message, kept);
    error->message[used + kept] = '\0';
}
