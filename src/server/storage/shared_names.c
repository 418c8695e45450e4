#include "server/storage/shared_names.h"

#include "server/storage/sql_access.h"

#define OR_NAME_IS_HELD \
    ", 'HW004', 'the name ' || ?2 || ' belongs to another player in this database; release it there first')"

/* The values are those of hewn.sign_in(). */
static void sign_in(SqlLink *link, const char *statement, const Account *account) {
    sql_run(link, statement, "bttlil", key_span(&account->key), account->name, name_fold(account->name).text,
            sql_name_checksum(&account->key, account->name), (int)account->role,
            sql_account_checksum(account));
}

/* The trigger gives it a new revision. */
static void touch(SqlLink *link, const PlayerKey *key) {
    sql_run(link, "UPDATE hewn.accounts SET role = role WHERE key = ?", "b", key_span(key));
}

void shared_names_change(SqlLink *link, const AccountChange *change) {
    const Account *account = &change->account;
    Span key = key_span(&account->key);
    switch (change->kind) {
    case ACCOUNT_TAKES_NAME:
        sign_in(link, "SELECT hewn.sign_in(?, ?, ?, ?, ?, ?)", account);
        touch(link, &account->key);
        break;
    case ACCOUNT_FREES_NAME:
        sql_run(link, "SELECT hewn.free_name(?, ?)", "bt", key, name_fold(account->name).text);
        break;
    case ACCOUNT_TAKES_ROLE:
        /* If it has just been renamed elsewhere, it gets a checksum again at its next join. */
        sql_run(
            link,
            "UPDATE hewn.accounts SET role = ?2, checksum = CASE WHEN name = ?3 THEN ?4 END WHERE key = ?1",
            "bitl", key, (int)account->role, account->name, sql_account_checksum(account));
        break;
    }
}

/* As in SQLite, the old name stays only if it is written as a former one. */
void shared_names_write_account(SqlLink *link, const Account *account) {
    sql_run(
        link,
        "DELETE FROM hewn.names WHERE key = ?1 AND name = (SELECT name FROM hewn.accounts WHERE key = ?1)",
        "b", key_span(&account->key));
    sign_in(link, "SELECT hewn.require(hewn.sign_in(?1, ?2, ?3, ?4, ?5, ?6)" OR_NAME_IS_HELD, account);
}

void shared_names_write_former(SqlLink *link, const FormerName *former) {
    Span key = key_span(&former->key);
    if (former->removed)
        sql_run(link, "DELETE FROM hewn.former_names WHERE key = ? AND name = ?", "bt", key, former->name);
    else
        sql_run(link, "SELECT hewn.require(hewn.hold_name(?1, ?2, ?3, ?4)" OR_NAME_IS_HELD, "bttl", key,
                former->name, name_fold(former->name).text, sql_name_checksum(&former->key, former->name));
    touch(link, &former->key);
}
