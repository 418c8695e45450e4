/* What a server sends, through the real transport into a real client, which then plays and meshes with it. */
#include "client/mesh/mesh_queue.h"
#include "common/base/clock.h"
#include "fuzz/rig/fuzz.h"
#include "fuzz/rig/plain.h"
#include "fuzz/rig/samples.h"
#include "fuzz/rig/scripted.h"
#include "fuzz/rig/stage.h"

typedef enum Kind {
    PLAIN,    /* A message in the form of plain.h. */
    AS_IT_IS, /* Any bytes, sealed. */
    WALK,     /* Keys, for a moment. */
    SCRIPT,
    MESH,
    KIND_COUNT
} Kind;

typedef struct Puppet {
    NetHost *host;
    NetPeer *peer;
} Puppet;

static const char *const SCRIPTS[] = {
    "bag\nentities\nplayers\nhud\ndialog\nheard\npos\nstats\nitem base:dirt\n",
    "answer number 2\n",
    "answer choice b\n",
    "dig 0 -1 -1\n",
    "place 1 0 -1 base:stone\n",
    "interact 2 0 0\n",
    "move hotbar:1 bag:3\n",
    "use hotbar:2\n",
    "attack 3\n",
    "craft base:dirt\n"};

static void seed_visit(const Samples *samples, size_t count) {
    for (size_t i = 0; i < count; i++) fuzz_seed_step(PLAIN, buffer_span(&samples->items[i]));
}

static void prepare(void) {
    stage_prepare();
    const Samples *samples = samples_of_a_server();
    /* The recording ends with a journey, a mixed chunk, a lost item and a Goodbye. */
    size_t stay = 0;
    for (int teleports = 0; (teleports += samples->items[stay].data[0] == MSG_TELEPORT) < 2;) stay++;
    for (size_t i = 0; i <= COUNT_OF(SCRIPTS); i++) {
        seed_visit(samples, stay);
        fuzz_seed_step(WALK, (Span){(uint8_t[]){KEY_FORWARD | KEY_JUMP}, 1});
        if (i < COUNT_OF(SCRIPTS)) {
            fuzz_seed_step(SCRIPT, span_of_text(SCRIPTS[i]));
        } else {
            fuzz_seed_step(PLAIN, buffer_span(&samples->items[samples->count - 3]));
            fuzz_seed_step(MESH, (Span){0});
        }
        fuzz_seed_end();
    }
    seed_visit(samples, samples->count);
    fuzz_seed_end();
    for (size_t i = 0; i < samples->count; i++) {
        Buffer packet = {0};
        plain_to_packet(buffer_span(&samples->items[i]), &packet);
        if (samples->items[i].data[0] <= MSG_BLOCK_TYPES) fuzz_seed(AS_IT_IS, buffer_span(&packet));
        buffer_free(&packet);
    }
}

/* Whatever a client is told, what it sends has to be well formed. */
static void serve(void *context) {
    static KeyPair keys;
    Puppet *puppet = context;
    if (!keys.secret[1]) key_pair_from_secret(&keys, (uint8_t[KEY_SIZE]){0, 9});
    fuzz_let_pass(1.0 / TICKS_PER_SECOND);
    for (NetEvent event; net_poll(puppet->host, &event);) {
        Message message;
        puppet->peer = event.peer;
        if (event.kind == NET_OFFERED) REQUIRE_OK(net_proceed(event.peer, &keys, &error));
        if (event.kind == NET_RECEIVED)
            REQUIRE_OK(message_decode(event.packet, FROM_CLIENT, event.channel,
                                      PHASE_GREETING | PHASE_PLAYING, &message, &error));
    }
}

static void mesh(Client *client) {
    MeshQueue *queue = mesh_queue_create(client->world);
    mesh_queue_update(queue, (MeshView){client->self.body.position, 0, true}, 60);
    for (MeshResult result; mesh_queue_take(queue, &result);) free(result.mesh.quads);
    mesh_queue_destroy(queue);
}

static void take(const FuzzStep *step, Puppet *puppet, Client *client) {
    Buffer packet = {0};
    if (step->kind == PLAIN) plain_to_packet(step->bytes, &packet);
    if (step->kind == AS_IT_IS) buffer_append(&packet, step->bytes.data, step->bytes.size);
    if (packet.size) net_send_packet(puppet->peer, plain_channel(step->bytes), buffer_span(&packet));
    buffer_free(&packet);
    if (step->kind == WALK) {
        client->controls.held_keys = (unsigned)reader_get(&(Reader){.rest = step->bytes}, 1);
        fuzz_let_pass(0.3);
    }
    if (step->kind == SCRIPT) scripted_run(client, step->bytes, serve, puppet);
    client_update(client, clock_seconds());
    serve(puppet);
}

static void run(const FuzzStep *steps, size_t count) {
    Puppet puppet = {0};
    REQUIRE_OK(puppet.host = net_listen((Address){0}, 1, &error));
    Client *client = scripted_connect(false);
    for (int i = 0; i < 2; i++) take(&(FuzzStep){MESH}, &puppet, client);
    REQUIRE(client->state == CLIENT_GREETING);
    bool meshes = false;
    for (size_t i = 0; i < count && client->state != CLIENT_ENDED; i++) {
        take(&steps[i], &puppet, client);
        meshes |= steps[i].kind == MESH;
    }
    if (meshes && client->state == CLIENT_PLAYING) mesh(client);
    REQUIRE(client->state != CLIENT_ENDED || (*client->ending.text && fuzz_is_clean(client->ending.text)));
    client_destroy(client);
    net_destroy(puppet.host);
    if (file_exists(fuzz_path("cache").text)) folder_remove(fuzz_path("cache").text);
}

const FuzzTarget FUZZ_TARGET = {KIND_COUNT, 160, prepare, run};
