/* Makes one thread read and write numbers with a decimal point, whatever its host has chosen. */
#ifndef AFT_WORLD_C_LOCALE_H
#define AFT_WORLD_C_LOCALE_H

#include <locale.h>

/* Returns what to pass to aft_c_locale_leave. The C locale is built in, so this cannot fail. */
static inline locale_t aft_c_locale_enter(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static inline void aft_c_locale_leave(locale_t previous)
{
    freelocale(uselocale(previous));
}

#endif
