#include "client/ui/item_tip.h"

#include "client/ui/widgets.h"
#include "common/base/text.h"

#include <assert.h>

#define TIP_WIDTH_MAX 250.0F
#define TIP_PADDING 12.0F

static const char *const WORN_AT[GEAR_SLOT_COUNT] = {
    [GEAR_MAIN_HAND] = "Main hand", [GEAR_OFF_HAND] = "Off hand", [GEAR_HEAD] = "Head",
    [GEAR_BODY] = "Body",           [GEAR_FEET] = "Feet",
};

/* What follows the number. */
static const char *const STAT_WORDS[STAT_COUNT] = {
    [STAT_DAMAGE] = " damage", [STAT_HEALTH] = " health", [STAT_ARMOUR] = "% armour"};

const char *item_title(const Catalog *catalog, ItemId item) {
    const ItemType *type = catalog_item(catalog, item);
    return type->missing ? type->name : type->title;
}

PRINTF_LIKE(3) static void add(ItemFacts *facts, Rgba colour, const char *format, ...) {
    assert(facts->count < FACTS_MAX);
    Fact *fact = &facts->lines[facts->count++];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(fact->text, sizeof fact->text, format, arguments);
    va_end(arguments);
    fact->colour = colour;
}

static void add_gear(ItemFacts *facts, const ItemType *type, Stack stack) {
    if (type->slot) add(facts, COLOUR_TEXT, "Slot: %s", WORN_AT[type->slot]);
    for (int stat = 0; stat < STAT_COUNT; stat++)
        if (type->modifiers[stat]) add(facts, COLOUR_GOOD, "+%d%s", type->modifiers[stat], STAT_WORDS[stat]);
    for (int stat = 0; stat < STAT_COUNT; stat++) {
        if (stack.bonuses[stat])
            add(facts, COLOUR_BONUS, "Bonus: +%d%s", stack.bonuses[stat], STAT_WORDS[stat]);
        else if (!stack.count && type->bonus_max[stat])
            add(facts, COLOUR_BONUS, "Bonus: up to +%d%s", type->bonus_max[stat], STAT_WORDS[stat]);
    }
    int armour = MIN(type->modifiers[STAT_ARMOUR] + stack.bonuses[STAT_ARMOUR], ARMOUR_MAX);
    if (armour) add(facts, COLOUR_TEXT, "Stops %d%% of each blow", armour);
}

static void add_uses(ItemFacts *facts, const ItemType *type) {
    if (type->heals) add(facts, COLOUR_GOOD, "Heals %d", type->heals);
    if (type->cooldown_ms) add(facts, COLOUR_TEXT, "Cooldown: %g s", type->cooldown_ms / 1000.0);
    if (type->tool)
        add(facts, COLOUR_TEXT, "Tier %d %s, digs %g\u00d7 as fast", type->tier, TOOL_NAMES[type->tool],
            type->speed_percent / 100.0);
    if (type->fuel_ms) add(facts, COLOUR_TEXT, "Fuel: burns for %g s", type->fuel_ms / 1000.0);
}

ItemFacts item_facts(const Catalog *catalog, Stack stack) {
    const ItemType *type = catalog_item(catalog, stack.item);
    ItemFacts facts = {0};
    if (type->missing) {
        add(&facts, COLOUR_BAD, "Its mod is not on this server. It is kept as it is until the mod returns.");
        return facts;
    }
    if (type->description[0]) add(&facts, COLOUR_MUTED, "%s", type->description);
    add_gear(&facts, type, stack);
    add_uses(&facts, type);
    int left = MAX(type->durability - stack.wear, 0);
    if (type->durability)
        add(&facts, left * 10 <= type->durability ? COLOUR_BAD : COLOUR_TEXT, "Uses left: %d of %d", left,
            type->durability);
    if (type->stack_size > 1) add(&facts, COLOUR_MUTED, "Stacks to %d", type->stack_size);
    else add(&facts, COLOUR_MUTED, "Does not stack");
    return facts;
}

void item_facts_draw(Canvas *canvas, Rect *rest, const ItemFacts *facts) {
    for (const Fact *fact = facts->lines; fact < facts->lines + facts->count; fact++) {
        float height = canvas_paragraph_height(canvas, fact->text, TEXT_SMALL, rest->width);
        canvas_paragraph(canvas, rect_cut_top(rest, height, 1), fact->text,
                         STYLE(TEXT_SMALL, .colour = fact->colour));
    }
}

void item_tip_draw(Canvas *canvas, Rect slot, const Catalog *catalog, Stack stack) {
    ItemFacts facts = item_facts(catalog, stack);
    const char *title = item_title(catalog, stack.item);
    float width = canvas_text_width(canvas, title, TEXT_STRONG), height = text_line_height(TEXT_STRONG) + 2;
    for (int i = 0; i < facts.count; i++)
        width = fmaxf(width, canvas_text_width(canvas, facts.lines[i].text, TEXT_SMALL));
    width = fminf(width + 1, TIP_WIDTH_MAX);
    for (int i = 0; i < facts.count; i++)
        height += canvas_paragraph_height(canvas, facts.lines[i].text, TEXT_SMALL, width) + 1;

    Rect box = {rect_right(slot) + GAP, slot.y, width + 2 * TIP_PADDING, height + 2 * GAP};
    if (rect_right(box) > canvas->bounds.width) box.x = slot.x - GAP - box.width;
    box = rect_moved_into(box, rect_inset(canvas->bounds, 2, 2));
    ui_draw_popup(canvas, box);
    box = rect_inset(box, TIP_PADDING, GAP);
    canvas_text(canvas, rect_cut_top(&box, text_line_height(TEXT_STRONG), 2), title,
                STYLE(TEXT_STRONG, .colour = COLOUR_ACCENT));
    item_facts_draw(canvas, &box, &facts);
}
