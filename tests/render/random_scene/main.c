// Checks the random scenes without a test framework, for the browser.
#include "scene.h"

#include <stdio.h>

int main(void) {
    for (int number = 0; number < RANDOM_SCENE_COUNT; number++) {
        const tkr_config config = random_scene_config(number);
        tkr_open(&config);
        const char *fault = check_random_scene(number);
        if (fault)
            tkr_report(TKR_ERROR, TKR_CODE_APPLICATION, "%s", fault);
        if (tkr_close() != 0 || fault)
            return 1;
    }
    printf("%d scenes agree\n", RANDOM_SCENE_COUNT);
    return 0;
}
