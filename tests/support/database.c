#include "support/database.h"

#include "common/base/clock.h"
#include "common/base/network.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <libpq-fe.h>
#include <pwd.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PORT_LEAST = 20000, PORT_COUNT = 9000 };

/* Without fsync, what is committed still survives the death of every process. */
static const char SETTINGS[] = "listen_addresses = '127.0.0.1'\nunix_socket_directories = ''\nfsync = off\n"
                               "shared_buffers = 16MB\ndynamic_shared_memory_type = mmap\nautovacuum = off\n"
                               "max_logical_replication_workers = 0\nlog_checkpoints = off\n";

static const char SET_UP[] = "CREATE ROLE hewn LOGIN PASSWORD '" DATABASE_PASSWORD "'\n"
                             "CREATE DATABASE hewn OWNER hewn\n"
                             "DROP DATABASE postgres\n";

/* Debian keeps these programs off the PATH. */
static Path program(const char *name) {
    Path path;
    text_copy(path.text, sizeof path.text, name);
    glob_t found = {0};
    if (glob("/usr/lib/postgresql/*/bin/initdb", 0, NULL, &found) == 0)
        path = path_join(path_parent(found.gl_pathv[found.gl_pathc - 1]).text, name);
    globfree(&found);
    return path;
}

/* PostgreSQL refuses to run as root. */
static const struct passwd *stand_in(void) {
    const struct passwd *user = geteuid() == 0 ? getpwnam("nobody") : NULL;
    REQUIRE(user || geteuid() != 0);
    return user;
}

/* Runs a program as the owner of the data. */
static pid_t spawn(const char *const *arguments, const char *input_path) {
    const struct passwd *user = stand_in();
    pid_t parent = getpid(), id = fork();
    REQUIRE(id >= 0);
    if (id) return id;
    int log = open("postgres.log", O_WRONLY | O_CREAT | O_APPEND, 0666);
    dup2(open(input_path, O_RDONLY), STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    closefrom(3);
    if (user && (setgroups(0, NULL) != 0 || setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0))
        _exit(126);
    /* A change of user clears this, so it comes last. SIGQUIT ends PostgreSQL and its children at once. */
    prctl(PR_SET_PDEATHSIG, SIGQUIT);
    if (getppid() == parent) execvp(arguments[0], (char *const *)arguments);
    fprintf(stderr, "cannot run %s: %s; make test installs PostgreSQL\n", arguments[0], strerror(errno));
    _exit(127);
}

static void run_as_owner(const char *const *arguments, const char *input_path) {
    int status = -1;
    waitpid(spawn(arguments, input_path), &status, 0);
    ck_assert_msg(status == 0, "%s failed", arguments[0]);
}

static void make_own_folder(const char *path) {
    const struct passwd *user = stand_in();
    REQUIRE(mkdir(path, 0700) == 0);
    REQUIRE(!user ||
            (chown(path, user->pw_uid, user->pw_gid) == 0 && chmod(path_parent(path).text, 0711) == 0));
}

static void make_data(const char *folder) {
    run_as_owner(ARGS(program("initdb").text, "-D", folder, "-U", "postgres", "-E", "UTF8", "--locale=C",
                      "--no-sync", "--wal-segsize=1", "-A", "trust"),
                 "/dev/null");
    test_write("postgres.sql", SET_UP);
    run_as_owner(ARGS(program("postgres").text, "--single", "-F", "-D", folder, "template1"), "postgres.sql");
}

/* initdb takes seconds, so its result is kept as an archive in the build folder. */
static void unpack_data(const char *folder) {
    char name[64];
    uint64_t version = text_hash(SET_UP) ^ (uint64_t)file_changed_unix_ms(program("postgres").text);
    text_format(name, sizeof name, "../tests/postgres-%016llx.tar", (unsigned long long)version);
    Path archive = path_of_program(name), draft = path_of_program("../tests/postgres.draft");
    REQUIRE_OK(folder_create(path_parent(archive.text).text, &error));
    int lock = open(path_of_program("../tests/postgres.lock").text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    REQUIRE(lock >= 0 && flock(lock, LOCK_EX) == 0);
    bool is_new = !file_exists(archive.text);
    if (is_new) {
        make_data(folder);
        expect_exit(0, "/tar", ARGS("-cf", draft.text, "-C", folder, "."));
        REQUIRE(rename(draft.text, archive.text) == 0);
    }
    close(lock);
    if (!is_new) run_as_owner(ARGS("tar", "-xmf", "-", "-C", folder), archive.text);
}

/* It lies below the ports that the system hands out, so that nothing takes it during a restart. */
static int free_port(void) {
    REQUIRE(sodium_init() >= 0);
    for (int tries = 0; tries < 100; tries++) {
        uint16_t port = (uint16_t)(PORT_LEAST + randombytes_uniform(PORT_COUNT));
        Error error;
        int listener = network_listen_on_loopback(&port, &error);
        file_close(listener);
        if (listener >= 0) return port;
    }
    ck_abort_msg("no port is free");
    return 0;
}

static bool is_ready(const Database *database) {
    Buffer text = {0};
    Error error;
    bool ready = file_read(path_join(database->folder.text, "postmaster.pid").text, &text, &error) &&
                 strstr(buffer_text(&text), "\nready");
    buffer_free(&text);
    return ready;
}

static bool launch(Database *database) {
    char port[16];
    text_format(port, sizeof port, "%d", database->port);
    unlink(path_join(database->folder.text, "postmaster.pid").text);
    pid_t id = spawn(ARGS(program("postgres").text, "-D", database->folder.text, "-p", port), "/dev/null");
    for (double end = clock_seconds() + PATIENCE_SECONDS; !is_ready(database); clock_sleep(0.01)) {
        if (waitpid(id, NULL, WNOHANG) == id) return false;
        REQUIRE(clock_seconds() < end);
    }
    database->process = id;
    return true;
}

Database database_start(void) {
    static int count;
    char name[32];
    text_format(name, sizeof name, "postgres-%d", ++count);
    Database database = {.folder = path_join(path_resolve(".").text, name)};
    make_own_folder(database.folder.text);
    unpack_data(database.folder.text);
    test_write(path_join(name, "postgresql.conf").text, SETTINGS);
    test_write(path_join(name, "pg_hba.conf").text,
               "host all postgres 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n");
    for (int tries = 0; !database.process; tries++) {
        ck_assert_msg(tries < 3, "PostgreSQL did not start");
        database.port = free_port();
        launch(&database);
    }
    text_format(database.url, sizeof database.url,
                "postgresql://hewn:" DATABASE_PASSWORD "@127.0.0.1:%d/hewn", database.port);
    text_format(database.admin_url, sizeof database.admin_url, "postgresql://postgres@127.0.0.1:%d/hewn",
                database.port);
    return database;
}

static bool has_ended(pid_t id) {
    char path[64];
    text_format(path, sizeof path, "/proc/%d/stat", id);
    Buffer text = {0};
    Error error;
    bool ended = !file_read(path, &text, &error) || strstr(buffer_text(&text), ") Z ");
    buffer_free(&text);
    return ended;
}

typedef ARRAY(pid_t) Processes;

/* Each child leads a session of its own, so they are found as the children of the first process, which is
 * stopped meanwhile. */
static Processes stop_and_list(const Database *database) {
    Processes found = {0};
    pid_t id = database->process;
    REQUIRE(id > 0 && kill(id, SIGSTOP) == 0);
    waitid(P_PID, (id_t)id, &(siginfo_t){0}, WSTOPPED | WEXITED | WNOWAIT);
    glob_t all = {0};
    glob("/proc/[0-9]*/stat", GLOB_NOSORT, NULL, &all);
    for (size_t i = 0; i < all.gl_pathc; i++) {
        Buffer text = {0};
        Error error;
        const char *rest =
            file_read(all.gl_pathv[i], &text, &error) ? strrchr(buffer_text(&text), ')') : NULL;
        pid_t child =
            rest && strtol(rest + 4, NULL, 10) == id ? (pid_t)strtol(buffer_text(&text), NULL, 10) : 0;
        buffer_free(&text);
        if (child > 0) ARRAY_PUSH(found, child);
    }
    globfree(&all);
    ARRAY_PUSH(found, id);
    return found;
}

/* A stopped process cannot notice that the test has died. So the thawing is left to a process outside the
 * test's group, which does it when a pipe from the test is closed. */
static void start_thawer(Database *database, const Processes *processes) {
    int ends[2];
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0 && (database->thawer = fork()) >= 0);
    if (!database->thawer) {
        setsid();
        dup2(ends[0], STDIN_FILENO);
        closefrom(1);
        while (read(STDIN_FILENO, &(char){0}, 1) < 0 && errno == EINTR) continue;
        for (size_t i = 0; i < processes->count; i++) kill(processes->items[i], SIGCONT);
        _exit(0);
    }
    close(ends[0]);
    database->thaw_pipe = ends[1];
}

void database_freeze(Database *database, bool frozen) {
    if (frozen == (database->thawer != 0)) return;
    if (frozen) {
        Processes processes = stop_and_list(database);
        start_thawer(database, &processes);
        for (size_t i = 0; i < processes.count; i++) kill(processes.items[i], SIGSTOP);
        ARRAY_FREE(processes);
    } else {
        close(database->thaw_pipe);
        waitpid(database->thawer, NULL, 0);
        database->thawer = 0;
    }
}

static void reap(Database *database) {
    waitpid(database->process, NULL, 0);
    database->process = 0;
}

void database_stop(Database *database) {
    if (!database->process) return;
    database_freeze(database, false);
    kill(database->process, SIGINT);
    reap(database);
}

void database_kill(Database *database) {
    Processes processes = stop_and_list(database);
    for (size_t i = 0; i < processes.count; i++) {
        kill(processes.items[i], SIGKILL);
        while (!has_ended(processes.items[i])) clock_sleep(0.001);
    }
    ARRAY_FREE(processes);
    database_freeze(database, false);
    reap(database);
}

void database_restart(Database *database) {
    database_stop(database);
    ck_assert_msg(launch(database), "PostgreSQL did not start again");
}

const char *database_sql(const Database *database, const char *format, ...) {
    static char values[16][4096];
    static size_t next;
    char text[8192], *value = values[next++ % COUNT_OF(values)];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    PGconn *connection = PQconnectdb(database->admin_url);
    PGresult *result = PQexec(connection, text);
    ExecStatusType status = PQresultStatus(result);
    ck_assert_msg(status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK, "%.500s: %s", text,
                  PQerrorMessage(connection));
    int rows = PQntuples(result);
    text_copy(value, sizeof values[0], rows && PQnfields(result) ? PQgetvalue(result, rows - 1, 0) : "");
    PQclear(result);
    PQfinish(connection);
    return value;
}

void database_await(const Database *database, const char *query, const char *value) {
    for (double end = clock_seconds() + PATIENCE_SECONDS;
         strcmp(database_sql(database, "%s", query), value) != 0; clock_sleep(0.05))
        ck_assert_msg(clock_seconds() < end, "%s never gave %s", query, value);
}
