#include "support/test_assets.h"

static const Rgba RED = {255, 0, 0, 255}, BLUE = {0, 0, 255, 255};

/* Lists one file, and returns how many the store wants. */
static size_t offer(AssetStore *store, const char *name, const char *path) {
    AssetList list = {0};
    Asset asset = test_asset(name, path);
    REQUIRE_OK(asset_list_add(&list, &asset, &error) && asset_store_expect(store, &list, &error));
    return asset_store_wanted(store)->count;
}

/* Returns true if the file had to be fetched. */
static bool visit(const char *name, const char *path) {
    AssetStore *store = asset_store_create();
    bool fetches = offer(store, name, path);
    if (fetches) REQUIRE_OK(asset_store_receive(store, test_file(path), &error));
    REQUIRE(test_store_gives(store, name, path));
    asset_store_destroy(store);
    return fetches;
}

TEST(a_file_is_fetched_once_whatever_its_name_and_again_if_its_copy_is_damaged) {
    test_write_png("red.png", RED);
    REQUIRE(visit("gems:ruby.png", "red.png"));
    REQUIRE(!visit("gems:ruby.png", "red.png") && !visit("paint:red.png", "red.png"));
    Path copy;
    ck_assert_uint_eq(test_count_cached(&copy), 1);
    Span bytes = test_file(copy.text);
    ((uint8_t *)bytes.data)[bytes.size / 2] ^= 1;
    REQUIRE_OK(file_write(copy.text, bytes, &error));
    REQUIRE(visit("gems:ruby.png", "red.png") && !visit("gems:ruby.png", "red.png"));
    test_write(copy.text, "");
    REQUIRE(visit("gems:ruby.png", "red.png") && !visit("gems:ruby.png", "red.png"));
}

TEST(a_cache_that_cannot_be_written_only_costs_a_download) {
    test_write_png("red.png", RED);
    /* Permissions would not stop root. */
    test_write(path_of_user_cache("assets").text, "a file in the folder's place");
    REQUIRE(visit("gems:ruby.png", "red.png") && visit("gems:ruby.png", "red.png"));
    REQUIRE_CONTAINS(test_read("test.log"), "will be fetched again next time: cannot make the folder");
}

TEST(one_of_the_games_own_files_is_fetched_only_if_the_servers_differs) {
    REQUIRE(!visit("stone.png", path_of_asset("textures/stone.png").text));
    ck_assert_uint_eq(test_count_cached(NULL), 0);
    test_write_png("red.png", RED);
    REQUIRE(visit("stone.png", "red.png"));
}

TEST(a_changed_file_reads_as_before_until_all_of_it_is_here) {
    test_write_png("red.png", RED);
    test_write_png("blue.png", BLUE);
    AssetStore *store = asset_store_create();
    offer(store, "gems:ruby.png", "red.png");
    REQUIRE_OK(asset_store_receive(store, test_file("red.png"), &error));
    ck_assert_uint_eq(offer(store, "gems:ruby.png", "blue.png"), 1);
    REQUIRE_OK(asset_store_receive(store, (Span){test_file("blue.png").data, 10}, &error));
    REQUIRE(test_store_gives(store, "gems:ruby.png", "red.png"));
    ck_assert_uint_eq(asset_store_progress(store).bytes_fetched, 10);
    /* The same list again, in the middle of the download. */
    ck_assert_uint_eq(offer(store, "gems:ruby.png", "blue.png"), 1);
    REQUIRE_OK(asset_store_receive(store, test_file("blue.png"), &error));
    REQUIRE(test_store_gives(store, "gems:ruby.png", "blue.png"));
    asset_store_destroy(store);
}

TEST(a_pack_goes_before_the_server_and_the_game_and_no_name_leads_out_of_it) {
    test_write_png("red.png", RED);
    test_write_png("my: pack/gems/ruby.png", BLUE);
    test_write_png("my: pack/stone.png", BLUE);
    AssetStore *store = asset_store_create();
    offer(store, "gems:ruby.png", "red.png");
    REQUIRE_OK(asset_store_receive(store, test_file("red.png"), &error));
    REQUIRE(asset_store_set_pack(store, "my: pack") && !asset_store_set_pack(store, "my: pack"));
    REQUIRE(test_store_gives(store, "gems:ruby.png", "my: pack/stone.png"));
    REQUIRE(test_store_gives(store, "stone.png", "my: pack/stone.png"));
    REQUIRE(test_store_gives(store, "dirt.png", path_of_asset("textures/dirt.png").text));
    REQUIRE(!test_store_gives(store, "../red.png", "red.png") &&
            !test_store_gives(store, "..:red.png", "red.png"));
    REQUIRE(asset_store_set_pack(store, "") && test_store_gives(store, "gems:ruby.png", "red.png"));
    asset_store_destroy(store);
}
