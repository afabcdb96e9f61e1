/* Times the engine where it has no peer. All times are the thread's CPU time. */
#include "stage.h"

int main(void) {
    measure_crowds();
    measure_starts();
    measure_level();
    return EXIT_SUCCESS;
}
