#include "client/render/far_choice.h"

#include <string.h>

/* How far an apron reaches below its rim, at least, if nothing is known to hide it. */
enum { APRON_DEPTH = 64 };

void far_choice_free(FarChoice *choice) {
    ARRAY_FREE(choice->land);
    ARRAY_FREE(choice->water);
    ARRAY_FREE(choice->aprons);
}

static Footprint footprint_of(const FarChoice *choice, FarPos area) {
    BlockPos origin = far_origin(area);
    return (Footprint){(float)(origin.x - choice->camera.eyes.x), (float)(origin.z - choice->camera.eyes.z),
                       (float)far_tile_blocks(area.level)};
}

static double distance_to(const FarChoice *choice, FarPos area, const FarLayout *layout) {
    double y = choice->camera.eyes.y, above = MAX(y - layout->highest, 0);
    double along = far_tile_distance(area, choice->camera.eyes);
    return sqrt(along * along + above * above);
}

/* Returns true if nothing of the patch is left. Otherwise it evens out the differences between cuts that make
 * none to the picture. */
static bool simplify(FarCuts *cuts, const FarLayout *layout, int level) {
    /* Between its samples, the true land may dip lower than the patch. */
    int64_t under_all = (int64_t)layout->lowest - CHUNK_EDGE - (2 << level);
    bool covers_all = true;
    for (FarCut *cut = cuts->columns; cut < cuts->columns + COUNT_OF(cuts->columns); cut++) {
        if (cut->low >= layout->highest) *cut = (FarCut){0};
        else if (cut->low < cut->high && cut->high >= layout->highest) cut->high = INT32_MAX;
        if (cut->high == INT32_MAX && cut->low < under_all) cut->low = (int32_t)under_all;
        covers_all &= cut->high == INT32_MAX && cut->low <= under_all;
    }
    return covers_all;
}

static bool cuts_lie_within(const FarCuts *inner, const FarCuts *outer) {
    for (size_t i = 0; i < COUNT_OF(inner->columns); i++) {
        FarCut a = inner->columns[i], b = outer->columns[i];
        if (a.low < a.high && (a.low < b.low || a.high > b.high)) return false;
    }
    return true;
}

/* Returns what chunks leave of a patch, or NULL for nothing. */
static const FarPiece *uncovered(FarChoice *choice, FarPos pos, int quadrant, FarPatch *patch) {
    static const FarCuts NONE;
    NearView view = {choice->camera.eyes, choice->camera.view_distance};
    FarCuts cuts;
    bool is_cut = near_cover_cuts(choice->cover, view, far_child(pos, quadrant), &cuts);
    if (is_cut && simplify(&cuts, &patch->whole.layout, pos.level)) return NULL;
    if (!is_cut || !memcmp(&cuts, &NONE, sizeof cuts)) {
        if (patch->cut) far_models_cut(choice->models, pos, quadrant, NULL);
    } else if (!patch->cut || patch->cut->is_outdated || memcmp(&cuts, &patch->cut->cuts, sizeof cuts) != 0) {
        bool would_gape = patch->cut && !cuts_lie_within(&patch->cut->cuts, &cuts);
        if (choice->cuts_left-- > 0 || would_gape) far_models_cut(choice->models, pos, quadrant, &cuts);
    }
    return patch->cut ? &patch->cut->piece : &patch->whole;
}

static void add_run(FarRuns *runs, const FarPiece *piece, int group, int first_band, int last_band) {
    const uint32_t *starts = &piece->layout.starts[(size_t)group * FAR_BANDS];
    if (first_band > last_band || starts[first_band] == starts[last_band + 1]) return;
    FarRun run = {piece, starts[first_band], starts[last_band + 1] - starts[first_band]};
    FarRun *last = runs->count ? &runs->items[runs->count - 1] : NULL;
    if (last && last->piece == piece && last->first + last->count == run.first) last->count += run.count;
    else ARRAY_PUSH(*runs, run);
}

static void add_apron(FarChoice *choice, FarPos area, Face face, FarRim rim, double hidden_to) {
    double deepest =
        fmin((double)rim.top - APRON_DEPTH, choice->camera.eyes.y - choice->camera.view_distance);
    double length = fmin(ceil(rim.top - fmax(hidden_to, deepest)), FAR_QUAD_LENGTH_MAX);
    if (length < 1) return;
    BlockPos corner = far_origin(area);
    int width = far_tile_blocks(area.level);
    corner.axis[face / 2] += (int)face % 2 * width;
    int covered = (int)fmin((double)rim.top - rim.rock_top, length), bare = (int)length - covered;
    if (covered)
        ARRAY_PUSH(choice->aprons, (FarQuad){(uint16_t)corner.x, (uint16_t)corner.z, rim.top,
                                             far_quad_shape(width, covered, face, FAR_BURIED), rim.colour});
    if (bare)
        ARRAY_PUSH(choice->aprons, (FarQuad){(uint16_t)corner.x, (uint16_t)corner.z, rim.rock_top,
                                             far_quad_shape(width, bare, face, FAR_BURIED), FAR_ROCK_COLOUR});
}

static void add_piece(FarChoice *choice, FarPos area, const FarPiece *piece, double hidden_to) {
    const FarLayout *layout = &piece->layout;
    Footprint land = footprint_of(choice, area);
    int last = far_layout_band(layout, hidden_to), level = far_layout_band(layout, choice->camera.eyes.y);
    for (Face face = 0; face < FACE_COUNT; face++) {
        if (face == FACE_TOP) {
            if (choice->camera.eyes.y <= layout->lowest) continue;
            add_run(&choice->land, piece, FACE_TOP, level, last);
            add_run(&choice->water, piece, FAR_GROUP_WATER, level, last);
        } else if (face == FACE_BOTTOM) {
            if (choice->camera.eyes.y < layout->highest)
                add_run(&choice->land, piece, FACE_BOTTOM, 0, MIN(level, last));
        } else {
            /* How far the patch reaches from the eyes, against the way that the face looks. */
            float least = face / 2 ? land.z : land.x, reach = face % 2 ? -least : least + land.edge;
            if (reach > 0) add_run(&choice->land, piece, (int)face, 0, last);
            if (reach > land.edge) add_apron(choice, area, face, layout->rims[face], hidden_to);
        }
    }
    choice->nearest = fmin(choice->nearest, distance_to(choice, area, layout));
}

static void add_to_skyline(FarChoice *choice, Footprint land, const FarLayout *layout, double hidden_to) {
    float edge = land.edge / FAR_SQUARES;
    for (int z = 0; z < FAR_SQUARES; z++)
        for (int x = 0; x < FAR_SQUARES; x++) {
            double top = layout->solid_to[z * FAR_SQUARES + x];
            if (top > hidden_to)
                skyline_add(&choice->skyline,
                            (Footprint){land.x + (float)x * edge, land.z + (float)z * edge, edge},
                            (float)(top - choice->camera.eyes.y));
        }
}

/* Tries heights from `bottom` up against what the chunks hide, and returns how far they do. That is dear, so
 * only the patches just beyond the chunks are tried, and the skyline passes the answer on to the others. */
static double chunks_hide_to(FarChoice *choice, FarPos area, const FarLayout *layout, double bottom) {
    enum { TRIES = 4 };
    Footprint land = footprint_of(choice, area);
    double distance = far_tile_distance(area, choice->camera.eyes), view = choice->camera.view_distance;
    if (!choice->chunks || distance < view - land.edge / 2 || distance > view + land.edge) return -INFINITY;
    /* Far land is drawn a little lower than it is. */
    double eyes = choice->camera.eyes.y, slack = 0.25;
    double hidden_to = -INFINITY, top = layout->highest;
    double low = fmax(bottom, layout->lowest), high = fmax(top, eyes + distance / 4);
    for (int i = 0; i < TRIES; i++) {
        if (occlusion_sees_box(choice->chunks, (vec3){land.x, (float)(bottom - slack - eyes), land.z},
                               (vec3){land.x + land.edge, (float)(top - eyes), land.z + land.edge}))
            high = top;
        else hidden_to = bottom = low = top;
        top = (low + high) / 2;
    }
    if (isfinite(hidden_to)) skyline_add(&choice->skyline, land, (float)(hidden_to - eyes));
    return hidden_to;
}

static void visit_patch(FarChoice *choice, FarPos pos, int quadrant, FarPatch *patch) {
    FarPos area = far_child(pos, quadrant);
    const FarLayout *whole = &patch->whole.layout;
    Footprint land = footprint_of(choice, area);
    Camera *camera = &choice->camera;
    double hidden_to = camera->eyes.y + skyline_hides_to(&choice->skyline, land);
    if (whole->highest <= hidden_to || distance_to(choice, area, whole) > choice->models->land->view.distance)
        return;
    Vec3 corner = block_corner(far_origin(area));
    /* Down to where an apron, or the floor of a cut, may reach. */
    corner.y = fmax(hidden_to, fmin((double)whole->lowest - APRON_DEPTH,
                                    camera->eyes.y - camera->view_distance - CHUNK_EDGE));
    if (!camera_sees(camera, corner, (Vec3){{land.edge, whole->highest - corner.y, land.edge}})) return;
    hidden_to = fmax(hidden_to, chunks_hide_to(choice, area, whole, corner.y));
    if (whole->highest <= hidden_to) return;
    const FarPiece *piece = uncovered(choice, pos, quadrant, patch);
    if (!piece) return;
    add_piece(choice, area, piece, hidden_to);
    add_to_skyline(choice, land, &piece->layout, hidden_to);
}

/* `model` is NULL for a tile that is not ready, whose children may be. */
static void visit(FarChoice *choice, FarPos pos, FarModel *model) { /* NOLINT(misc-no-recursion): by level. */
    Footprint land = footprint_of(choice, pos);
    if (skyline_hides_to(&choice->skyline, land) == INFINITY) return;
    int nearest = (land.x + land.edge / 2 < 0) | (land.z + land.edge / 2 < 0) << 1;
    for (int i = 0; i < 4; i++) {
        int quadrant = i ^ nearest;
        FarPos child = far_child(pos, quadrant);
        double distance = model ? distance_to(choice, child, &model->patches[quadrant].whole.layout)
                                : far_tile_distance(child, choice->camera.eyes);
        bool is_wanted = child.level >= FAR_LEVEL_MIN &&
                         distance <= far_view_reach(choice->models->land->view, child.level);
        FarModel *finer = is_wanted ? far_models_get(choice->models, child) : NULL;
        if (finer || (is_wanted && !model)) visit(choice, child, finer);
        else if (model) visit_patch(choice, pos, quadrant, &model->patches[quadrant]);
    }
}

static void start_skyline(FarChoice *choice) {
    /* Two neighbouring planes of the frustum meet in each of its edges. */
    static const int PLANES[5] = {GLM_LEFT, GLM_TOP, GLM_RIGHT, GLM_BOTTOM, GLM_LEFT};
    float x[4], z[4];
    for (int i = 0; i < 4; i++) {
        vec3 edge;
        glm_vec3_cross(choice->camera.frustum[PLANES[i]], choice->camera.frustum[PLANES[i + 1]], edge);
        float forward = glm_vec3_dot(edge, choice->camera.frustum[GLM_NEAR]) < 0 ? -1 : 1;
        x[i] = edge[0] * forward, z[i] = edge[2] * forward;
    }
    skyline_reset(&choice->skyline);
    skyline_narrow(&choice->skyline, x, z);
}

/* 0, 1, -1, 2, -2 and so on. */
static int outward(int step) { return step % 2 ? (step + 1) / 2 : -step / 2; }

void far_choice_make(FarChoice *choice) {
    choice->land.count = choice->water.count = choice->aprons.count = 0;
    choice->nearest = INFINITY;
    start_skyline(choice);
    FarView view = choice->models->land->view;
    FarPos home = far_tile_at(block_at(choice->camera.eyes), far_view_coarsest(view));
    int across = 2 * ((int)view.distance / far_tile_blocks(home.level) + 1) + 1;
    for (int z = 0; z < across; z++)
        for (int x = 0; x < across; x++) {
            FarPos pos = {home.x + outward(x), home.z + outward(z), home.level};
            if (far_tile_distance(pos, choice->camera.eyes) <= view.distance)
                visit(choice, pos, far_models_get(choice->models, pos));
        }
}
