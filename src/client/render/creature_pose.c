#include "client/render/creature_pose.h"

#include "client/game/effects.h"
#include "common/base/random.h"

#define STRIKE_SECONDS 0.08
#define RECOVERY_SECONDS 0.35
#define FLINCH_SECONDS 0.3
#define TOPPLE_SECONDS 0.35
/* An idle creature makes up its mind anew this often. */
#define GLANCE_SECONDS 2.3
/* An animal that looks down this far is grazing. */
#define GRAZING_DEGREES 50.0
/* In blocks a second. */
#define FULL_PACE 1.3
#define RUNNING_PACE 2.2

/* From 0 to 1 as `age` runs through `seconds`, gently at both ends. */
static double ramp(double age, double seconds) {
    double share = CLAMP(age / seconds, 0, 1);
    return share * share * (3 - 2 * share);
}

static double whim(const Being *being, double span) {
    return random_unit(&(Random){random_at(being->id, (int32_t)fmod(span, INT32_MAX), 0, 0)});
}

/* A random level from 0 to 1, which is held for a while and then glides to the next. */
static double wander(const Being *being, double time) {
    double span = floor(time / GLANCE_SECONDS), last = whim(being, span - 1);
    return last + (whim(being, span) - last) * ramp(time - span * GLANCE_SECONDS, 0.6);
}

static const ModelBox *first_box(const CreatureModel *model, BoxRole role, BoxRole other) {
    for (const ModelBox *box = model->boxes; box < model->boxes + model->box_count; box++)
        if (box->role == role || box->role == other) return box;
    return NULL;
}

/* About a place of the model: first about z, then x, then y. */
static void turn_about(mat4 frame, const int32_t place[3], double x, double y, double z) {
    vec3 pivot;
    for (int a = 0; a < 3; a++) pivot[a] = (float)place[a] / MODEL_UNITS;
    glm_translate(frame, pivot);
    if (y != 0) glm_rotate_y(frame, (float)y, frame);
    if (x != 0) glm_rotate_x(frame, (float)x, frame);
    if (z != 0) glm_rotate_z(frame, (float)z, frame);
    glm_vec3_negate(pivot);
    glm_translate(frame, pivot);
}

static void time_blow(CreaturePose *pose, double age) {
    double struck = ramp(age - CREATURE_WIND_UP_SECONDS + STRIKE_SECONDS, STRIKE_SECONDS);
    pose->rear = ramp(age, CREATURE_WIND_UP_SECONDS - STRIKE_SECONDS) * (1 - struck);
    pose->lunge = struck * (1 - ramp(age - CREATURE_WIND_UP_SECONDS, RECOVERY_SECONDS));
}

/* How far a head that has sunk by `drop` turns down, for its foremost box to come near the ground. */
static double grazing_angle(const CreatureModel *model, const ModelBox *head, double drop) {
    const ModelBox *muzzle = head;
    for (const ModelBox *box = head; box < model->boxes + model->box_count; box++)
        if (box->role == ROLE_HEAD && box->centre[2] < muzzle->centre[2]) muzzle = box;
    double height = muzzle->centre[1] - muzzle->size[1] / 2.0 - drop;
    double reach = head->pivot[2] - muzzle->centre[2] + muzzle->size[2] / 2.0;
    return CLAMP(height / fmax(reach, 1), 0, 1.1);
}

static void place_head(CreaturePose *pose, const Being *being, const CreatureType *type, double idleness,
                       double grazing) {
    const ModelBox *head = first_box(&type->model, ROLE_HEAD, ROLE_HEAD);
    glm_mat4_copy(pose->body, pose->head);
    if (!head) return;
    double glance = (wander(being, pose->time) - 0.5) * idleness * (1 - grazing);
    /* A small creature pecks where a large one chews. */
    double nibble = sin(pose->time * 9) * grazing * 0.05 / (type->width * type->width + 0.05);
    double nod = being->pitch * DEGREES * 0.7 * (1 - grazing) + sin(pose->stride * 2) * 0.05 * pose->pace;
    double drop = 0.22 * head->pivot[1];
    if (grazing > 0) nod += nibble - grazing * grazing_angle(&type->model, head, drop);
    glm_translate_y(pose->head, (float)(-grazing * drop / MODEL_UNITS));
    turn_about(pose->head, head->pivot, nod + pose->rear * 0.2, glance * 1.2, glance * 0.25);
}

void creature_pose(CreaturePose *pose, const Being *being, const CreatureType *type, mat4 feet, double now,
                   double seconds) {
    const ModelBox *leg = first_box(&type->model, ROLE_LEG, ROLE_SIDE_LEG);
    int32_t hips[3] = {0, leg ? leg->pivot[1] : 0, 0};
    double stride_length = fmax(3.0 * hips[1] / MODEL_UNITS, 0.7);
    double fallen = being->died_at > 0 ? pow(CLAMP((now - being->died_at) / TOPPLE_SECONDS, 0, 1), 2) : 0;
    double flinch = being->hurt_at > 0 ? 1 - ramp(now - being->hurt_at, FLINCH_SECONDS) : 0;
    *pose = (CreaturePose){.time = seconds + whim(being, -2) * 100,
                           .stride = being->walked / stride_length * 2 * GLM_PI,
                           .pace = fmin(being->speed / FULL_PACE, 1) * (1 - fallen),
                           .flutter = fmax(flinch, ramp(being->speed - RUNNING_PACE, 0.5)) * (1 - fallen)};
    if (being->swung_at > 0 && being->died_at <= 0) time_blow(pose, now - being->swung_at);
    double idleness = (1 - pose->pace) * (1 - flinch) * (1 - fallen) * (1 - pose->rear - pose->lunge);
    double grazing = type->hostile ? 0 : ramp(-being->pitch, GRAZING_DEGREES) * (1 - fallen);

    glm_rotate_y(feet, (float)(-being->yaw * DEGREES), pose->stance);
    glm_translate(pose->stance,
                  (vec3){(float)(fallen * type->height * 0.45), (float)(fallen * type->width * 0.4),
                         (float)(pose->rear * 0.1 - pose->lunge * 0.3)});
    glm_rotate_z(pose->stance, (float)(fallen * GLM_PI_2), pose->stance);

    double bounce = -cos(pose->stride * 2) * 0.018 * pose->pace + sin(pose->time * 2) * 0.006;
    glm_translate_to(pose->stance, (vec3){0, (float)(bounce * type->height), 0}, pose->body);
    turn_about(pose->body, hips, pose->rear * 0.3 - pose->lunge * 0.25 + flinch * 0.15 - grazing * 0.1, 0,
               sin(pose->stride) * 0.04 * pose->pace);
    place_head(pose, being, type, idleness, grazing);
}

void creature_pose_box(CreaturePose *pose, const ModelBox *box, mat4 frame) {
    double phase = pose->stride + box->phase * (2 * GLM_PI / 256), step = sin(phase) * pose->pace;
    double side = (box->pivot[0] > 0) - (box->pivot[0] < 0), sway = sin(pose->time * 1.7);
    double gape = pose->rear + 0.12 * (1 + sin(pose->time * 5));
    bool is_on_head = box->role == ROLE_HEAD || box->role == ROLE_JAW;
    glm_mat4_copy(is_on_head ? pose->head : box->role == ROLE_LEG ? pose->stance : pose->body, frame);
    switch (box->role) {
    case ROLE_JAW: turn_about(frame, box->pivot, side != 0 ? 0 : -gape * 0.7, -side * gape * 0.7, 0); break;
    case ROLE_LEG: turn_about(frame, box->pivot, step * 0.65, 0, 0); break;
    case ROLE_SIDE_LEG:
        turn_about(frame, box->pivot, 0, side * step * 0.4, side * fmax(cos(phase), 0) * pose->pace * 0.35);
        break;
    case ROLE_ARM:
        turn_about(frame, box->pivot, step * 0.45 + sway * 0.05 + pose->rear * 2.1 + pose->lunge, 0,
                   side * sway * 0.03);
        break;
    case ROLE_WING:
        turn_about(frame, box->pivot, 0, 0, side * pose->flutter * (0.9 + 0.6 * sin(pose->time * 32)));
        break;
    case ROLE_TAIL:
        turn_about(frame, box->pivot, -pose->rear * 0.5, sway * 0.15 + step * 0.2, sway * 0.15);
        break;
    default: break;
    }
    turn_about(frame, box->centre, box->turn[0] * DEGREES, box->turn[1] * DEGREES, box->turn[2] * DEGREES);
}
