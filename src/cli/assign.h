// The --set option: "material.solidColor=1,0,0".
#ifndef TUKOR_CLI_ASSIGN_H
#define TUKOR_CLI_ASSIGN_H

#include "cli/command.h"

// Reports one that is malformed. It needs no open Tukor.
bool assignment_check(const char *text);

// Sets the member on every provider of that struct, which is made and added to the scene if there
// is none. False if no shader took the value; Tukor says why.
bool assignment_apply(const char *text, tkr_scene scene);

#endif
