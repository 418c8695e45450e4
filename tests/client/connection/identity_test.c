#include "client/connection/identity.h"
#include "support/test.h"

TEST(a_name_cannot_lead_its_key_out_of_the_folder) {
    Path path = identity_default_path("../Ada");
    ck_assert_str_eq(path_name(path.text), "%2e%2e%2fada.key");
}
