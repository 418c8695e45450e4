#include "server/game/far/site_tree.h"

#define NO_DOUBT UINT64_MAX

/* A chunk that was changed. */
typedef struct Site {
    int32_t y;
    uint64_t doubted_at;
    Imprint *imprint;
    struct Site *next;
} Site;

/* A tile with sites under it. Level 0 is a column of chunks. */
typedef struct Node {
    uint64_t version;
    uint64_t doubted_at; /* The earliest of its sites. */
    struct Node *children[4];
    Site *sites;
} Node;

struct SiteTree {
    Node *root;
    uint64_t clock;
    size_t bytes;
};

SiteTree *site_tree_create(void) { return mem_alloc(sizeof(SiteTree)); }

/* Which child of its ancestor at a level leads to a tile. */
static int quadrant_toward(FarPos tile, int level) {
    int shift = level - 1 - tile.level;
    return (int)(((uint32_t)tile.x >> shift & 1) + ((uint32_t)tile.z >> shift & 1) * 2);
}

static Node *node_at(const SiteTree *tree, FarPos tile) {
    Node *node = tree->root;
    for (int level = FAR_LEVEL_MAX; node && level > tile.level; level--)
        node = node->children[quadrant_toward(tile, level)];
    return node;
}

static void *grow(SiteTree *tree, const void *part, size_t size) {
    tree->bytes += size;
    return mem_duplicate(part, size);
}

/* Makes what is missing, and gives the nodes above the site by level. */
static Site *reach(SiteTree *tree, ChunkPos pos, Node *path[FAR_LEVEL_MAX + 1]) {
    Node **link = &tree->root;
    for (int level = FAR_LEVEL_MAX; level >= 0; level--) {
        if (!*link) *link = grow(tree, &(Node){.doubted_at = NO_DOUBT}, sizeof(Node));
        path[level] = *link;
        if (level) link = &path[level]->children[quadrant_toward((FarPos){pos.x, pos.z, 0}, level)];
    }
    for (Site *site = path[0]->sites; site; site = site->next)
        if (site->y == pos.y) return site;
    Site site = {.y = pos.y, .doubted_at = NO_DOUBT, .next = path[0]->sites};
    return path[0]->sites = grow(tree, &site, sizeof site);
}

void site_tree_doubt(SiteTree *tree, ChunkPos pos) {
    Node *path[FAR_LEVEL_MAX + 1];
    Site *site = reach(tree, pos, path);
    site->doubted_at = MIN(site->doubted_at, tree->clock);
    for (int level = 0; level <= FAR_LEVEL_MAX; level++)
        path[level]->doubted_at = MIN(path[level]->doubted_at, tree->clock);
    tree->clock++;
}

uint64_t site_tree_moment(const SiteTree *tree) { return MAX(tree->clock, 1); }

bool site_tree_has_doubt(const SiteTree *tree, FarPos tile, uint64_t moment) {
    const Node *node = node_at(tree, tile);
    return node && node->doubted_at < moment;
}

static uint64_t earliest_doubt(const Node *node) {
    uint64_t earliest = NO_DOUBT;
    for (const Site *site = node->sites; site; site = site->next) earliest = MIN(earliest, site->doubted_at);
    for (int i = 0; i < 4; i++)
        if (node->children[i]) earliest = MIN(earliest, node->children[i]->doubted_at);
    return earliest;
}

bool site_tree_take_doubt(SiteTree *tree, FarPos tile, uint64_t moment, ChunkPos *pos) {
    if (!site_tree_has_doubt(tree, tile, moment)) return false;
    const Node *node = node_at(tree, tile);
    while (tile.level) {
        int quadrant = 0;
        while (!node->children[quadrant] || node->children[quadrant]->doubted_at >= moment) quadrant++;
        node = node->children[quadrant];
        tile = far_child(tile, quadrant);
    }
    const Site *site = node->sites;
    while (site->doubted_at >= moment) site = site->next;
    *pos = (ChunkPos){{tile.x, site->y, tile.z}};
    Node *path[FAR_LEVEL_MAX + 1];
    reach(tree, *pos, path)->doubted_at = NO_DOUBT;
    for (int level = 0; level <= FAR_LEVEL_MAX; level++)
        path[level]->doubted_at = earliest_doubt(path[level]);
    return true;
}

void site_tree_put(SiteTree *tree, ChunkPos pos, Imprint *imprint) {
    Node *path[FAR_LEVEL_MAX + 1];
    Site *site = reach(tree, pos, path);
    bool has_changed = !imprint_equal(site->imprint, imprint);
    for (int level = 0; level <= FAR_LEVEL_MAX; level++) path[level]->version += has_changed;
    tree->bytes = tree->bytes - imprint_bytes(site->imprint) + imprint_bytes(imprint);
    imprint_release(site->imprint);
    site->imprint = imprint;
}

uint64_t site_tree_version(const SiteTree *tree, FarPos tile) {
    const Node *node = node_at(tree, tile);
    return node ? node->version : 0;
}

/* Calls `visit`, which may free the node, for a node and for all below it. */
static void walk(Node *root, void (*visit)(Node *node, void *context), void *context) {
    Node *stack[3 * FAR_LEVEL_MAX + 1] = {root};
    for (size_t count = root != NULL; count;) {
        Node *node = stack[--count];
        for (int i = 0; i < 4; i++)
            if (node->children[i]) stack[count++] = node->children[i];
        visit(node, context);
    }
}

static void gather_imprints(Node *node, void *context) {
    ImprintList *list = context;
    for (Site *site = node->sites; site; site = site->next)
        if (site->imprint) ARRAY_PUSH(*list, imprint_hold(site->imprint));
}

void site_tree_gather(const SiteTree *tree, FarPos tile, ImprintList *list) {
    walk(node_at(tree, tile), gather_imprints, list);
}

size_t site_tree_bytes(const SiteTree *tree) { return tree->bytes; }

static void free_node(Node *node, void *context) {
    (void)context;
    for (Site *site = node->sites, *next; site; site = next) {
        next = site->next;
        imprint_release(site->imprint);
        free(site);
    }
    free(node);
}

void site_tree_destroy(SiteTree *tree) {
    if (!tree) return;
    walk(tree->root, free_node, NULL);
    free(tree);
}
