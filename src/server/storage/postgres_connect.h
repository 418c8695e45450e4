/** @file
 *  Makes libpq's connections, and puts its failures into words.
 */
#pragma once

#include "server/storage/postgres_link.h"

#include <libpq-fe.h>

/** How long a link that is not patient waits in silence at first. */
enum { POSTGRES_PATIENCE_SECONDS = 5 };

/** Returns a connection in non-blocking mode, or NULL. `*may_pass` then tells whether waiting could mend it.
 */
PGconn *postgres_connect(const PostgresOptions *options, const char *application, bool *may_pass,
                         Error *error);

/** Appends the statements that set a new connection up. */
void postgres_put_session(const PostgresOptions *options, Buffer *script);

/** Describes a failed result, or with none the connection's last failure. */
Error postgres_explain(const PGconn *connection, const PGresult *result);
