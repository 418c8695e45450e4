#include "support/pictures.h"

Child join_with_screen(const Host *host, const char *name) {
    Child client = start_program("hewn", ARGS("--offscreen", "--connect", host->address, "--name", name,
                                              "--size", "480x270", "--view-distance", "64", "--script", "-"));
    REQUIRE_CONTAINS(next_line(&client), "\"ok\":true");
    return client;
}

Studio studio_open_with(const char *const *arguments) {
    Studio studio = {.server = start_server(arguments)};
    CONSOLE_OK(&studio.server, "time 12:00");
    studio.client = join_with_screen(&studio.server, "Ada");
    MUST(&studio.client, "set hand off");
    MUST(&studio.client, "set hud off");
    return studio;
}

Studio studio_open(void) { return studio_open_with(ARGS(STUDIO)); }

void studio_close(Studio *studio) {
    leave(&studio->client);
    stop(&studio->server.child);
}

void require_change(Child *client, double share) {
    Image first = take_picture(client);
    for (int tries = 0;; tries++) {
        Image next = take_picture(client);
        double differing = pictures_differ(&first, &next);
        image_free(&next);
        if (differing >= share) break;
        REQUIRE(tries < 500);
    }
    image_free(&first);
}

Image take_picture(Child *client) {
    MUST(client, "wait");
    MUST(client, "screenshot a picture.png");
    Image picture;
    REQUIRE_OK(image_load("a picture.png", &picture, &error));
    return picture;
}

Rgba colour_at(const Image *picture, double across, double down) {
    int sums[3] = {0}, left = (int)(across * picture->width) - 4, top = (int)(down * picture->height) - 4;
    for (int i = 0; i < 81; i++) {
        Rgba pixel = *image_at(picture, left + i % 9, top + i / 9);
        sums[0] += pixel.r, sums[1] += pixel.g, sums[2] += pixel.b;
    }
    return (Rgba){(uint8_t)(sums[0] / 81), (uint8_t)(sums[1] / 81), (uint8_t)(sums[2] / 81), 255};
}

Rgba colour_seen(Child *client, double across, double down) {
    Image picture = take_picture(client);
    Rgba colour = colour_at(&picture, across, down);
    image_free(&picture);
    return colour;
}

int colour_distance(Rgba a, Rgba b) { return abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b); }

double pictures_differ(const Image *a, const Image *b) {
    int differing = 0;
    for (int i = 0; i < a->width * a->height; i++)
        differing += colour_distance(a->pixels[i], b->pixels[i]) > 24;
    return (double)differing / (a->width * a->height);
}
