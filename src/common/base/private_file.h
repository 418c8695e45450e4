/** @file
 *  Files that hold a secret, which only their owner may read.
 */
#pragma once

#include "common/base/files.h"

/** If others may read or write a file, as after a careless copy, takes that from them and logs a warning. */
void private_file_tighten(const char *path);

/** Like file_replace(), and makes the file and its folder if need be. */
bool private_file_replace(const char *path, Span bytes, Error *error);
