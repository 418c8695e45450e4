/** @file
 *  What hewn-server does for modders, with no world. Each returns the program's exit status.
 */
#pragma once

#include "common/base/args.h"

/** `--check-mods DIR` */
int mod_tools_check(const Args *args);

/** `--new-mod NAME` */
int mod_tools_create(const Args *args);
