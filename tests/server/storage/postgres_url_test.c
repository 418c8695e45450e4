#include "server/storage/postgres_url.h"
#include "support/test.h"

TEST(a_database_label_leaves_the_password_out) {
    static const char *const URLS[] = {"postgresql://ada:Zq%40Zq@127.0.0.1:5/w",
                                       "postgres://ada@127.0.0.1:5/w?password=Zq@Zq&sslmode=require",
                                       "postgres://ada:Zq:Zq@127.0.0.1:5/w",
                                       "postgres://?user=ada&host=127.0.0.1&port=5&dbname=w&sslpassword=Zq"};
    for (size_t i = 0; i < COUNT_OF(URLS); i++) {
        REQUIRE(postgres_url_is_meant(URLS[i]));
        REQUIRE_OK(postgres_url_check(URLS[i], &error));
        ck_assert_str_eq(postgres_url_label(URLS[i]).text, "postgresql://ada@127.0.0.1:5/w");
    }
    REQUIRE(!postgres_url_is_meant("worlds/postgres") && !postgres_url_is_meant("a:b"));
    REQUIRE(!postgres_url_is_meant("./a:b@c") && !postgres_url_is_meant("world@12:00"));
}

TEST(a_url_that_would_spill_its_password_is_refused_unquoted) {
    static const char *const URLS[] = {"postgres://ada:Zq@Zq@localhost/w",
                                       "postgres://ada:Zq/Zq@localhost/w",
                                       "postgres://ada:12/Zq@localhost/w",
                                       "postgres://ada:Zq?Zq@localhost/w",
                                       "postgres://ada:Zq%zz@localhost/w",
                                       "postgres://ada:Zq/w",
                                       "postgres://ada:Zq@[::1/w",
                                       "postgres:///ada:Zq@localhost/w",
                                       "postgres://localhost?password=Zq@Zq",
                                       "postgres://localhost/w?password=Zq&Zq",
                                       "postgres://localhost/w&password=Zq",
                                       "postgres://localhost/w?sslmode=require;password=Zq",
                                       "postgres://localhost/w?passwd=Zq",
                                       "postgres:/ada:Zq@localhost/w",
                                       "mysql://ada:Zq@localhost/w",
                                       "ada:Zq@localhost/w",
                                       "postgresq:/ada:Zq@localhost/w",
                                       "host=localhost password=Zq"};
    for (size_t i = 0; i < COUNT_OF(URLS); i++) {
        Error error;
        ck_assert_msg(postgres_url_is_meant(URLS[i]) && !postgres_url_check(URLS[i], &error), "%s", URLS[i]);
        REQUIRE_CONTAINS(error.text, "malformed");
        REQUIRE(!strstr(error.text, "Zq") && !strstr(postgres_url_label(URLS[i]).text, "Zq"));
    }
}
