/* hewn-art: paints every file in textures/. */
#include "creatures.h"
#include "tiles.h"

#include "common/base/args.h"
#include "common/base/files.h"
#include "common/base/process.h"
#include "common/base/text.h"

static const Usage USAGE = {
    .program = "hewn-art",
    .synopsis = "Usage: hewn-art DIR\n\nPaints the game's textures into a folder.\n",
    .options = (const Option[]){{0}},
    .takes_words = true,
};

static bool save(Image *image, const char *folder, const char *file, Error *error) {
    Path path = path_join(folder, file);
    bool ok = folder_create(path_parent(path.text).text, error) && image_save(path.text, image, error);
    image_free(image);
    return ok;
}

static bool paint_tile(const TileArt *art, const char *folder, Error *error) {
    Image image = image_create(TILE, TILE);
    for (int y = 0; y < TILE; y++)
        for (int x = 0; x < TILE; x++) *image_at(&image, x, y) = tile_art_pixel(art, x, y);
    char file[64];
    text_format(file, sizeof file, "%s.png", art->name);
    return save(&image, folder, file, error);
}

static bool paint(const Artwork *art, const char *folder, Error *error) {
    int edge = art->edge ? art->edge : TILE;
    Image image = image_create(edge, edge);
    for (int y = 0; y < edge; y++)
        for (int x = 0; x < edge; x++) *image_at(&image, x, y) = art->paint(art, x, y);
    return save(&image, folder, art->file, error);
}

int main(int count, char **arguments) {
    static const Artwork *const TABLES[] = {PLAYER_ART, CREATURE_ART, SKY_ART, ICON_ART};
    process_init();
    Args args;
    args_parse(&args, &USAGE, count, arguments);
    if (args.word_count != 1) args_reject(&args, "name one folder to paint into");
    Error error;
    bool ok = true;
    for (const TileArt *art = TILE_ART; ok && art->name; art++) ok = paint_tile(art, args.words[0], &error);
    for (size_t i = 0; i < COUNT_OF(TABLES); i++)
        for (const Artwork *art = TABLES[i]; ok && art->file; art++) ok = paint(art, args.words[0], &error);
    return ok ? 0 : args_report(&args, &error);
}
