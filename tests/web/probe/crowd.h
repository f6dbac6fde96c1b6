// The part of the probe that tests animation.
#ifndef TUKOR_TESTS_WEB_CROWD_H
#define TUKOR_TESTS_WEB_CROWD_H

// Prints a line for the stock shaders, and one for a shader that reads the bones itself.
int compare_crowds(void);

#endif
