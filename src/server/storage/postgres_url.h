/** @file
 *  The URL of a PostgreSQL database. It may hold a password, and a malformed one may hold it anywhere, so no
 *  message ever quotes one: use postgres_url_label().
 */
#pragma once

#include "common/base/error.h"

typedef struct DatabaseLabel {
    char text[256];
} DatabaseLabel;

/** True if the text is meant as a URL and not as a path, even if it is a wrong one. */
bool postgres_url_is_meant(const char *text);

/** Fails unless libpq would read the URL as it is meant. */
bool postgres_url_check(const char *url, Error *error);

/** Names the database for people, as `postgresql://user@host:port/name`, with no secret. */
DatabaseLabel postgres_url_label(const char *url);
