#include "common/base/private_file.h"

#include "common/base/log.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

void private_file_tighten(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !(status.st_mode & (S_IRWXG | S_IRWXO)))
        return;
    if (chmod(path, status.st_mode & S_IRWXU) == 0)
        log_warning("%s holds a secret and was open to other users; now only its owner can read it", path);
    else
        log_warning("%s holds a secret and is open to other users, which cannot be changed: %s", path,
                    strerror(errno));
}

bool private_file_replace(const char *path, Span bytes, Error *error) {
    if (!file_exists(path))
        return folder_create(path_parent(path).text, error) && file_create_private(path, bytes, error);
    /* The new file takes the old one's mode. */
    private_file_tighten(path);
    return file_replace(path, bytes, error);
}
