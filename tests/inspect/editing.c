// Editing a scene through the panels: components, colliders, and moving, adding and saving objects.
#include "inspect/rig.h"

#include <string.h>

typedef enum {
    CALM,
    ANGRY = 7
} mood;

typedef struct {
    float speed;
    uint8_t lives;
    uint64_t seeds[2];
    bool is_armed;
    mood mood;
    char motto[8];
    tkr_object target;
} guard;
TKR_COMPONENT(guard);

static void select_quad(void) {
    tkr_component_describe(guard, TKR_RANGE_FIELD(guard, speed, 0, 10), TKR_FIELD(guard, lives),
                           TKR_FIELD(guard, seeds), TKR_FIELD(guard, is_armed),
                           TKR_ENUM_FIELD(guard, mood, CALM, ANGRY), TKR_FIELD(guard, motto),
                           TKR_FIELD(guard, target));
    tkr_inspector_select(rig.quad);
    run_frames(4);
}

// The list opens below its box, with a line for each item.
static void choose(const char *label, int item) {
    const vec2s box = point_of(label, 0.3F, 1);
    click(label);
    click_at((vec2s){{box.x, box.y + 15 + 17 * (float)item}});
}

static void type_into(const char *label, const char *text) {
    click(label);
    tkr_inject_text(text);
    run_frames(1);
    tkr_inject_key(TKR_KEY_ENTER, true);
    tkr_inject_key(TKR_KEY_ENTER, false);
    run_frames(3);
}

static tkr_object add_second_quad(void) {
    const tkr_object other =
        tkr_object_new(rig.scene, tkr_mesh_new(rig.material, tkr_geometry_quad()));
    tkr_object_set_scale(other, (vec3s){{20, 20, 1}});
    tkr_object_set_position(other,
                            (vec3s){{QUAD_X - RIG_WIDTH / 2.0F, RIG_HEIGHT / 2.0F - 400, 0}});
    return other;
}

START_TEST(described_fields_can_be_edited) {
    const tkr_object other = add_second_quad();
    select_quad();
    choose("new component", 1);
    guard *edited = tkr_component_get(rig.quad, guard);
    ck_assert_ptr_nonnull(edited);
    edited->seeds[1] = UINT64_MAX - 1;
    drag(point_of("speed", 0.5F, 0.5F), 300);
    type_into("lives", "999");
    drag(point_of("seeds", 0.2F, 0.5F), 50);
    click("is_armed");
    choose("mood", 1);
    type_into("motto", "far too long");
    ck_assert(edited->speed == 10 && edited->lives == 255 && edited->is_armed);
    ck_assert(edited->seeds[0] > 0 && edited->seeds[1] == UINT64_MAX - 1 && edited->mood == ANGRY);
    ck_assert_str_eq(edited->motto, "far too");

    click("target");
    click_at((vec2s){{QUAD_X, 400}});
    ck_assert(edited->target.id == other.id && tkr_inspector_get_selection().id == rig.quad.id);
    click("Remove component");
    ck_assert(!tkr_component_has(rig.quad, guard));
}
END_TEST

START_TEST(a_collider_can_be_edited) {
    select_quad();
    choose("collider", TKR_COLLIDER_CAPSULE);
    ck_assert(tkr_object_get_collider(rig.quad).radius == 1);
    drag(point_of("radius", 0.5F, 0.5F), 100);
    click("trigger");
    tkr_collider_desc desc = tkr_object_get_collider(rig.quad);
    ck_assert_float_eq_tol(desc.radius, 2, 1e-3F);
    ck_assert(desc.kind == TKR_COLLIDER_CAPSULE && desc.height == 2 * desc.radius);
    drag(point_of("radius", 0.5F, 0.5F), -250);
    ck_assert(tkr_object_get_collider(rig.quad).radius > 0);
    click("Fit to the meshes");
    desc = tkr_object_get_collider(rig.quad);
    ck_assert(desc.radius == 1 && desc.is_trigger);
    choose("collider", TKR_COLLIDER_NONE);
    ck_assert(tkr_object_get_collider(rig.quad).kind == TKR_COLLIDER_NONE);
}
END_TEST

START_TEST(a_handle_moves_the_object_in_the_world) {
    const tkr_object parent = add_second_quad();
    tkr_object_set_euler(parent, 1, 0, 0);
    select_quad();
    click("parent");
    click_at((vec2s){{QUAD_X, 400}});
    ck_assert(tkr_object_get_parent(rig.quad).id == parent.id);
    ck_assert(!is_shown("move along z"));
    drag(point_of("move along y", 0.5F, 0.5F), 30); // across its axis
    tkr_object_translate(parent, (vec3s){{-30, 0, 0}});
    run_frames(2);
    drag(point_of("move along x", 0.5F, 0.5F), 10);
    const vec3s position = tkr_object_get_world_position(rig.quad);
    ck_assert_float_eq_tol(position.x, QUAD_X - 20 - RIG_WIDTH / 2.0F, 0.1F);
    ck_assert_float_eq_tol(position.y, RIG_HEIGHT / 2.0F - QUAD_Y, 0.1F);
    ck_assert(tkr_inspector_get_selection().id == rig.quad.id);
}
END_TEST

START_TEST(objects_can_be_added_deleted_and_saved) {
    const vec3s place = tkr_object_get_position(rig.quad);
    select_quad();
    click("Edit the scene");
    choose("new object", 5);
    click("Add object");
    type_into("name", " one");
    ck_assert(point_of("empty one #", 0, 0).x < QUAD_X); // in the tree
    tkr_inspector_select(rig.quad);
    run_frames(4);
    click("Delete this object");
    ck_assert(!tkr_ok(rig.quad) && tkr_inspector_get_selection().id == rig.scene.id);
    click("Save scene");
    const tkr_scene loaded = tkr_scene_load("scene.json");
    ck_assert_uint_eq(tkr_scene_get_objects(loaded, NULL, 0), 1);
    ck_assert(glms_vec3_eqv(tkr_object_get_position(tkr_scene_find(loaded, "empty one")), place));

    choose("new object", 7);
    type_into("from file", "scene.json");
    click("Add object");
    ck_assert(tkr_ok(tkr_object_find((tkr_object){tkr_inspector_get_selection().id}, "empty one")));
}
END_TEST

START_TEST(objects_with_no_parent_are_listed_first) {
    const tkr_object last = tkr_object_new(rig.scene, (tkr_mesh){0});
    tkr_object_set_name(last, "carrier");
    tkr_object_set_parent(rig.quad, last);
    run_frames(4);
    ck_assert(point_of("carrier", 0, 0).y < point_of("quad", 0, 0).y);
}
END_TEST

void add_editing_tests(Suite *suite) {
    TCase *tests = add_rig_case(suite, "editing");
    tcase_add_test(tests, described_fields_can_be_edited);
    tcase_add_test(tests, objects_with_no_parent_are_listed_first);
    tcase_add_test(tests, a_collider_can_be_edited);
    tcase_add_test(tests, a_handle_moves_the_object_in_the_world);
    tcase_add_test(tests, objects_can_be_added_deleted_and_saved);
}
