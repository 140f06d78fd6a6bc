#include "world/probe_table.h"

#include "world/c_locale.h"

#include <stdio.h>

enum { TIME_DIGITS = 15, DISPLACEMENT_DIGITS = 10 };

static void put_text(aft_bytes *text, const char *added)
{
    aft_put_bytes(text, added, strlen(added));
}

/* Quoted as RFC 4180 asks. An apostrophe stops a spreadsheet from reading a name as a formula. */
static void put_heading(aft_bytes *text, const char *name, const char *axis)
{
    const char *quote = strpbrk(name, ",;\"") ? "\"" : "";
    put_text(text, ",");
    put_text(text, quote);
    if (strspn(name + strspn(name, " "), "=+-@") > 0)
        put_text(text, "'");
    for (; *name; name++) {
        aft_put_bytes(text, name, 1);
        if (*name == '"')
            put_text(text, "\"");
    }
    put_text(text, axis);
    put_text(text, quote);
}

void aft_probe_table_header(const aft_scenario *scenario, aft_bytes *text)
{
    put_text(text, "time");
    for (size_t i = 0; i < scenario->probes.count; i++) {
        put_heading(text, scenario->probes.items[i].name, ".x");
        put_heading(text, scenario->probes.items[i].name, ".y");
        put_heading(text, scenario->probes.items[i].name, ".z");
    }
    put_text(text, "\n");
}

static void put_number(aft_bytes *text, const char *separator, int digits, double value)
{
    char cell[40];
    snprintf(cell, sizeof cell, "%s%.*g", separator, digits, value + 0.0); /* never "-0" */
    put_text(text, cell);
}

void aft_probe_table_row(const aft_simulation *simulation, double time_s, aft_bytes *text)
{
    locale_t host_locale = aft_c_locale_enter();
    put_number(text, "", TIME_DIGITS, time_s);
    for (int i = 0; i < aft_scenario_probe_count(simulation->scenario); i++) {
        const aft_vec3 moved_m = aft_simulation_probe_m(simulation, i);
        put_number(text, ",", DISPLACEMENT_DIGITS, moved_m.x);
        put_number(text, ",", DISPLACEMENT_DIGITS, moved_m.y);
        put_number(text, ",", DISPLACEMENT_DIGITS, moved_m.z);
    }
    put_text(text, "\n");
    aft_c_locale_leave(host_locale);
}
