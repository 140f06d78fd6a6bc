#include <aftershock/aftershock.h>

const char *aft_version(void)
{
    return AFT_VERSION;
}
