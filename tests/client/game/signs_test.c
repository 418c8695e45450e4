#include "client/game/signs.h"
#include "support/box_world.h"
#include "support/test.h"

TEST(walking_over_the_signs_meets_each_once) {
    Signs signs = {0};
    for (int i = 0; i < 60; i++) signs_receive(&signs, &(SignMessage){AT(i * 8, 0, 0), "text"});
    for (int i = 0; i < 5; i++) signs_receive(&signs, &(SignMessage){AT(i * 8, 0, 0), ""});
    signs_receive(&signs, &(SignMessage){AT(80, 0, 0), "other"});
    signs_unload(&signs, block_chunk(AT(59 * 8, 0, 0)));
    int met[60] = {0};
    const Sign *sign;
    for (SignCursor cursor = {0}; (sign = signs_next(&signs, &cursor));) met[sign->block.x / 8]++;
    for (int i = 0; i < 60; i++) ck_assert_int_eq(met[i], i >= 5 && i < 56);
    signs_free(&signs);
}
