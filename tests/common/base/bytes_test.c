#include "support/test.h"

TEST(numbers_come_back_as_written) {
    static const uint64_t VALUES[] = {0, 127, 128, 300, UINT32_MAX, UINT64_MAX};
    Buffer buffer = {0};
    buffer_put(&buffer, 0x0102, 2);
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) buffer_put_varint(&buffer, VALUES[i]);
    ck_assert_mem_eq(buffer.data, "\x02\x01\x00\x7f\x80\x01\xac\x02", 8);
    Reader reader = {.rest = buffer_span(&buffer)};
    ck_assert_uint_eq(reader_get(&reader, 2), 0x0102);
    for (size_t i = 0; i < COUNT_OF(VALUES); i++)
        ck_assert_uint_eq(reader_varint(&reader, UINT64_MAX), VALUES[i]);
    REQUIRE(!reader.failed && !reader.rest.size);
    buffer_free(&buffer);
}

TEST(a_reader_that_has_failed_yields_only_zeros) {
    Reader reader = {.rest = {(const uint8_t *)"\x05\x06\x07", 3}};
    ck_assert_uint_eq(reader_get(&reader, 4), 0);
    ck_assert_uint_eq(reader_get(&reader, 1), 0);
    REQUIRE(reader.failed);
}

TEST(a_varint_that_is_too_large_or_endless_fails) {
    Reader large = {.rest = {(const uint8_t *)"\xac\x02", 2}};
    REQUIRE(reader_varint(&large, 299) == 0 && large.failed);
    Reader endless = {.rest = {(const uint8_t *)"\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", 12}};
    REQUIRE(reader_varint(&endless, UINT64_MAX) == 0 && endless.failed);
}
