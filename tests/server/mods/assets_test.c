#include "server/mods/assets.h"

#include "common/protocol/asset_check.h"
#include "support/test_assets.h"

enum { PNG_WIDTH_AT = 16 };

static Assets assets;

static void write_claiming(const char *path, uint32_t width, uint32_t height) {
    test_write_png(path, (Rgba){0});
    Span file = test_file(path);
    uint32_t edges[] = {__builtin_bswap32(width), __builtin_bswap32(height)};
    memcpy((uint8_t *)file.data + PNG_WIDTH_AT, edges, sizeof edges);
    REQUIRE_OK(file_write(path, file, &error));
}

TEST(a_server_refuses_the_textures_that_a_client_would_and_says_why) {
    test_write_png("good.png", (Rgba){0});
    REQUIRE_OK(assets_add(&assets, "gems:ruby.png", "good.png", &error));
    REQUIRE(assets_has(&assets, "gems:ruby.png") && !assets_has(&assets, "ruby.png"));
    REQUIRE_ERROR(assets_add(&assets, "gems:my ruby.png", "good.png", &error), "good.png: its name must be");
    REQUIRE_OK(file_write("half.png", (Span){test_file("good.png").data, 50}, &error));
    REQUIRE_ERROR(assets_add(&assets, "a.png", "half.png", &error), "cut short");
    test_write("text.png", "GIF89a");
    REQUIRE_ERROR(assets_add(&assets, "a.png", "text.png", &error), "not a PNG");
    test_write("empty.png", "");
    REQUIRE_ERROR(assets_add(&assets, "a.png", "empty.png", &error), "it is empty");
    write_claiming("wide.png", 4096, 4096);
    REQUIRE_ERROR(assets_add(&assets, "a.png", "wide.png", &error), "it is 4096 x 4096");

    write_claiming("large.png", 2048, 2048);
    for (int i = 1; i < TEXTURES_TOTAL_PIXELS_MAX / TEXTURE_PIXELS_MAX; i++) {
        char name[16];
        text_format(name, sizeof name, "%d.png", i);
        REQUIRE_OK(assets_add(&assets, name, "large.png", &error));
    }
    REQUIRE_ERROR(assets_add(&assets, "a.png", "large.png", &error), "the textures come to more than");
    assets_free(&assets);
}

TEST(a_server_refuses_the_sounds_that_a_client_would_not_play) {
    test_write_wav("long.wav", 440, SOUND_SECONDS_MAX);
    REQUIRE_OK(assets_add(&assets, "a.wav", "long.wav", &error));
    REQUIRE_OK(assets_add(&assets, "a.ogg", path_of_asset("tests/data/tone.ogg").text, &error));
    test_write_wav("long.wav", 440, SOUND_SECONDS_MAX + 1);
    REQUIRE_ERROR(assets_add(&assets, "b.wav", "long.wav", &error), "it lasts 31.0 seconds");
    test_write("song.ogg", "ID3");
    REQUIRE_ERROR(assets_add(&assets, "b.ogg", "song.ogg", &error), "not a whole WAV or Ogg Vorbis file");
    assets_free(&assets);
}

TEST(an_ogg_that_hides_its_length_is_measured_by_its_packets) {
    Buffer file = {0};
    REQUIRE_OK(file_read(path_of_asset("tests/data/tone.ogg").text, &file, &error));
    /* Each page has 255 empty packets, and a position of 0. */
    static const uint8_t PAGE[27 + 255] = {'O', 'g', 'g', 'S', [26] = 255};
    for (int page = 0; page < 200; page++) buffer_append(&file, PAGE, sizeof PAGE);
    REQUIRE_ERROR(asset_check_sound(buffer_span(&file), &error), "it lasts");
    buffer_free(&file);
}

TEST(an_ogg_page_that_is_cut_short_before_another_page_is_refused) {
    Buffer file = {0};
    REQUIRE_OK(file_read(path_of_asset("tests/data/tone.ogg").text, &file, &error));
    static const uint8_t PAGE[27 + 1 + 5] = {'O', 'g', 'g', 'S', [26] = 1, 200, 'O', 'g', 'g', 'S'};
    buffer_append(&file, PAGE, sizeof PAGE);
    REQUIRE_ERROR(asset_check_sound(buffer_span(&file), &error), "not a whole WAV or Ogg Vorbis file");
    buffer_free(&file);
}

TEST(a_texture_or_an_ogg_that_is_cut_short_never_passes) {
    Error error;
    uint64_t pixels = 0;
    Span png = test_file(path_of_asset("textures/stone.png").text);
    /* The last four bytes are the checksum of a chunk that holds nothing. */
    for (size_t size = 0; size < png.size - 4; size++)
        REQUIRE(!asset_check_texture((Span){png.data, size}, &pixels, &error));
    Span ogg = test_file(path_of_asset("tests/data/tone.ogg").text);
    for (size_t size = 0; size < ogg.size; size++)
        REQUIRE(ogg.data[size] == 'O' || !asset_check_sound((Span){ogg.data, size}, &error));
}
