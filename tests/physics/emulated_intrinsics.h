/* AVX-512 as SIMDe spells it out in AVX2, so that those kernels can be run on any x86 tester. */
#ifndef AFT_TESTS_PHYSICS_EMULATED_INTRINSICS_H
#define AFT_TESTS_PHYSICS_EMULATED_INTRINSICS_H

#define AFT_EMULATED_INTRINSICS
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include "emulated_kernels.h"

#endif
