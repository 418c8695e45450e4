#include "server/storage/postgres_url.h"

#include "common/base/text.h"

#include <libpq-fe.h>
#include <string.h>

/* As in USER:PASSWORD@HOST/DATABASE. A folder of such a name can be given with ./ in front. */
static bool starts_with_login(const char *text) {
    const char *colon = text + strcspn(text, ":/");
    return *colon == ':' && strchr(colon, '@');
}

bool postgres_url_is_meant(const char *text) {
    return starts_with_login(text) || strstr(text, "://") || strstr(text, "password=") ||
           text_starts_with(text, "postgres:") || text_starts_with(text, "postgresql:");
}

static const char *option(const PQconninfoOption *options, const char *keyword) {
    for (; options->keyword; options++)
        if (!strcmp(options->keyword, keyword) && options->val) return options->val;
    return "";
}

/* With a bare @, / or ? in a password, libpq takes a part of it for the user, the host or the database's
 * name, which its errors quote. */
static bool has_stray_at_sign(const char *rest) {
    size_t first = strcspn(rest, "@/?");
    const char *after_user = rest[first] == '@' ? rest + first + 1 : rest;
    const char *slash = strchr(after_user, '/'), *query = slash ? strchr(slash, '?') : NULL;
    const char *sign = strchr(after_user, '@');
    return sign && (!query || sign < query || memchr(after_user, '?', (size_t)(slash - after_user)));
}

/* The same goes for a password that follows something else than ? or &, or lacks the @ after it. */
static bool has_stray_password(const PQconninfoOption *options) {
    for (const PQconninfoOption *one = options; one->keyword; one++)
        if (one->val && !strstr(one->keyword, "password") && strcasestr(one->val, "password=")) return true;
    const char *port = option(options, "port");
    return port[strspn(port, "0123456789,")] || strchr(option(options, "dbname"), ':');
}

/* Returns NULL if the URL is malformed. The caller frees the result with PQconninfoFree(). */
static PQconninfoOption *parse(const char *url) {
    if (!text_starts_with(url, "postgresql://") && !text_starts_with(url, "postgres://")) return NULL;
    PQconninfoOption *options = has_stray_at_sign(strchr(url, '/') + 2) ? NULL : PQconninfoParse(url, NULL);
    if (!options || !has_stray_password(options)) return options;
    PQconninfoFree(options);
    return NULL;
}

bool postgres_url_check(const char *url, Error *error) {
    PQconninfoOption *options = parse(url);
    if (!options)
        return FAIL(
            error,
            "the database URL is malformed; write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE, "
            "with only libpq's parameters after a ?. In a password, write @ as %%40, / as %%2F, "
            "? as %%3F, & as %%26 and %% as %%25");
    PQconninfoFree(options);
    return true;
}

DatabaseLabel postgres_url_label(const char *url) {
    DatabaseLabel label = {"a malformed URL"};
    PQconninfoOption *options = parse(url);
    if (!options) return label;
    const char *user = option(options, "user"), *port = option(options, "port");
    char text[sizeof label.text];
    text_format(text, sizeof text, "postgresql://%s%s%s%s%s/%s", user, *user ? "@" : "",
                option(options, "host"), *port ? ":" : "", port, option(options, "dbname"));
    text_clean(label.text, sizeof label.text, text, strlen(text));
    PQconninfoFree(options);
    return label;
}
