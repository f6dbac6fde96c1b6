// Random trees and random calls, against a model that follows the documented rules in the
// plainest way. Each mesh draws a column of the screen, whose channels show four uniforms.
#include "suite.h"
#include "support/drawn.h"

enum {
    MOST_NODES = SCREEN_SIZE,
    MOST_CHILDREN = 4,
    MOST_SUPPLIERS = 4096,
    PROGRAM_COUNT = 2,
    SCENE = PROGRAM_COUNT, // the nodes before it are the programs
    NONE = -1,
};

enum {
    MATERIAL = 1,
    FOG = 2,
    GAME_OBJECT = 4
};
static const char *const struct_names[] = {"material", "fog", "gameObject"};
static const char *const members[] = {"a", "b"};

// What the red, green, blue and alpha channels show. Only the second program has material.b.
static const struct {
    int struct_name, member;
} channels[] = {{MATERIAL, 0}, {MATERIAL, 1}, {FOG, 0}, {GAME_OBJECT, 0}};

#define STRUCTS "uniform struct { float a; } fog; uniform struct { float a; } gameObject;"
static const char *const fragment_texts[] = {
    FRAGMENT(STRUCTS "uniform struct { float a; } material;",
             "vec4(material.a, 0, fog.a, gameObject.a) / 255.0"),
    FRAGMENT(STRUCTS "uniform struct { float a, b; } material;",
             "vec4(material.a, material.b, fog.a, gameObject.a) / 255.0"),
};

struct node {
    tkr_provider handle;
    tkr_provider_kind kind;
    bool is_destroyed;
    int struct_names;
    int values[2]; // 0 if it is not set
    int children[MOST_CHILDREN];
    int child_count;
};

static struct node nodes[MOST_NODES];
static int node_count;
static uint64_t seed;

// ---- The model

static int chain[MOST_SUPPLIERS];
static int chain_length;
static int extra_length;
static uint8_t expected[MOST_NODES][4];

static bool reaches(int from, int goal) {
    bool found = from == goal;
    for (int i = 0; i < nodes[from].child_count; i++)
        found |= reaches(nodes[from].children[i], goal);
    return found;
}

static bool draws(int node) {
    for (int other = 0; other < node_count; other++)
        if (nodes[other].kind == TKR_PROVIDER_MESH && reaches(node, other))
            return true;
    return false;
}

static bool has_gathered(int node, int member) {
    const bool gathers_all = nodes[node].kind == TKR_PROVIDER_FREE || node == SCENE;
    if (member == 1)
        return (nodes[node].struct_names & MATERIAL) && (gathers_all || reaches(node, 1));
    return nodes[node].struct_names && (gathers_all || reaches(node, 0) || reaches(node, 1));
}

static void supply(int node) {
    ck_assert(chain_length < MOST_SUPPLIERS);
    chain[chain_length++] = node;
    for (int i = nodes[node].child_count; i-- > 0;)
        if (!draws(nodes[node].children[i]))
            supply(nodes[node].children[i]);
}

static int program_for(int mesh_place) {
    for (int i = mesh_place; i < chain_length; i++)
        if (chain[i] < PROGRAM_COUNT)
            return chain[i];
    for (int i = mesh_place; i-- > extra_length;)
        if (chain[i] < PROGRAM_COUNT)
            return chain[i];
    return NONE;
}

static uint8_t value_of(int struct_name, int member) {
    for (int i = 0; i < chain_length; i++) {
        const struct node *node = &nodes[chain[i]];
        if ((node->struct_names & struct_name) && node->values[member] &&
            has_gathered(chain[i], member))
            return (uint8_t)node->values[member];
    }
    return 0;
}

static void draw_node(int node) {
    const int place = chain_length;
    supply(node);
    const int program = nodes[node].kind == TKR_PROVIDER_MESH ? program_for(place) : NONE;
    for (int i = 0; program != NONE && i < 4; i++)
        expected[node][i] = channels[i].member > program
                                ? 0
                                : value_of(channels[i].struct_name, channels[i].member);
    for (int i = 0; node != SCENE && i < nodes[node].child_count; i++)
        if (draws(nodes[node].children[i]))
            draw_node(nodes[node].children[i]);
    // With no camera, a scene draws its objects and its children in creation order.
    for (int other = 0; node == SCENE && other < node_count; other++) {
        bool is_drawn = nodes[other].kind == TKR_PROVIDER_OBJECT && !nodes[other].is_destroyed;
        for (int i = 0; i < nodes[SCENE].child_count; i++)
            is_drawn |= nodes[SCENE].children[i] == other && draws(other);
        if (is_drawn)
            draw_node(other);
    }
    chain_length = place;
}

// ---- Random calls

static int below(int limit) {
    return (int)random_below(&seed, (uint32_t)limit);
}

#define KIND(name) (1 << TKR_PROVIDER_##name)
#define COMPONENTS (KIND(FREE) | KIND(PROGRAM) | KIND(MATERIAL) | KIND(MESH))

static int pick(int kinds) {
    for (int tries = 0; tries < 100; tries++) {
        const int node = below(node_count);
        if (!nodes[node].is_destroyed && (kinds & (1 << nodes[node].kind)))
            return node;
    }
    return NONE;
}

static void record(tkr_provider handle, int names, int child) {
    nodes[node_count++] = (struct node){handle, tkr_get_kind(handle), .struct_names = names,
                                        .children = {child}, .child_count = child != NONE};
}

static tkr_geometry column_of(int node) {
    const float left = 2 * (float)node / SCREEN_SIZE - 1;
    const float right = left + 2.0F / SCREEN_SIZE;
    const float corners[] = {left, -1, 0, right, -1, 0, left, 1, 0, right, 1, 0};
    return tkr_geometry_new(&(tkr_geometry_desc){
        .vertex_count = 4, .positions = corners, .primitive = TKR_PRIMITIVE_TRIANGLE_STRIP});
}

static void create(void) {
    const int child = pick(KIND(PROGRAM) | KIND(MATERIAL) | KIND(MESH));
    const tkr_id id = child == NONE ? 0 : nodes[child].handle.id;
    const int name = below(3);
    if (child == NONE || below(4) == 0)
        record(tkr_provider_new(struct_names[name]), 1 << name, NONE);
    else if (nodes[child].kind == TKR_PROVIDER_PROGRAM)
        record(tkr_as_provider(tkr_material_new((tkr_program){id})), MATERIAL, child);
    else if (nodes[child].kind == TKR_PROVIDER_MATERIAL)
        record(tkr_as_provider(tkr_mesh_new((tkr_material){id}, column_of(node_count))), 0, child);
    else
        record(tkr_as_provider(tkr_object_new((tkr_scene){nodes[SCENE].handle.id}, (tkr_mesh){id})),
               GAME_OBJECT, child);
}

static void set(int node) {
    const int member = below(2);
    const int value = below(5) ? 1 + below(255) : 0;
    const bool is_known = value ? tkr_set(nodes[node].handle, members[member], value)
                                : tkr_unset(nodes[node].handle, members[member]);
    ck_assert(is_known == has_gathered(node, member));
    nodes[node].values[member] = value;
    if (is_known)
        ck_assert_float_eq(tkr_get_float(nodes[node].handle, members[member]), (float)value);
}

static int place_of(const struct node *parent, int child) {
    for (int i = 0; i < parent->child_count; i++)
        if (parent->children[i] == child)
            return i;
    return NONE;
}

static void add(int parent, int child) {
    struct node *above = &nodes[parent];
    if (child == NONE || above->child_count == MOST_CHILDREN)
        return;
    const bool is_cycle = reaches(child, parent);
    ck_assert(tkr_add(above->handle, nodes[child].handle) == !is_cycle);
    if (!is_cycle && place_of(above, child) == NONE)
        above->children[above->child_count++] = child;
}

static void remove_or_replace(int parent, int new) {
    struct node *above = &nodes[parent];
    const int place = above->child_count ? below(above->child_count) : NONE;
    if (place == NONE || nodes[above->children[place]].is_destroyed)
        return;
    const tkr_provider old = nodes[above->children[place]].handle;
    if (new != NONE && place_of(above, new) == NONE && !reaches(new, parent)) {
        ck_assert(tkr_replace(above->handle, old, nodes[new].handle));
        above->children[place] = new;
        return;
    }
    ck_assert(tkr_remove(above->handle, old));
    above->child_count--;
    memmove(&above->children[place], &above->children[place + 1],
            (size_t)(above->child_count - place) * sizeof(int));
}

// Returns how many columns were drawn.
static int draw(int node) {
    tkr_provider extras[2];
    const int extra_count = below(3);
    chain_length = 0;
    for (int i = extra_count; i-- > 0;) {
        const int extra = pick(~0);
        extras[i] = nodes[extra].handle;
        supply(extra);
    }
    extra_length = chain_length;
    if (nodes[node].kind == TKR_PROVIDER_OBJECT)
        supply(SCENE);
    memset(expected, 255, sizeof expected);
    draw_node(node);

    uint8_t found[MOST_NODES][4];
    tkr_frame();
    tkr_draw_with(nodes[node].handle, extras, (size_t)extra_count);
    tkr_read_pixels(0, 0, MOST_NODES, 1, found[0]);
    ck_assert_mem_eq(found, expected, sizeof found);
    return (int)tkr_get_stats().instances;
}

static void change(int node) {
    const int choice = below(20);
    if (choice < 9) {
        set(node);
    } else if (choice < 13) {
        add(node, pick(COMPONENTS));
    } else if (choice < 17) {
        remove_or_replace(node, below(2) ? pick(COMPONENTS) : NONE);
    } else if (choice == 17) {
        const int name = below(3);
        ck_assert(tkr_add_struct_name(nodes[node].handle, struct_names[name]));
        nodes[node].struct_names |= 1 << name;
    } else if (choice == 18 && node != SCENE) {
        tkr_destroy(nodes[node].handle);
        nodes[node].is_destroyed = true;
    }
}

START_TEST(random_calls_agree_with_the_model) {
    seed = (uint64_t)_i;
    node_count = 0;
    tkr_set_clear_color(1, 1, 1, 1);
    for (int i = 0; i < PROGRAM_COUNT; i++)
        record(tkr_as_provider(tkr_program_from_text(FILLING_VERTEX, fragment_texts[i])), 0, NONE);
    record(tkr_as_provider(tkr_scene_new()), 0, NONE);
    int drawn = 0;
    for (int step = 0; step < 900; step++) {
        if (node_count < MOST_NODES && (step < 20 || below(20) == 0))
            create();
        change(pick(~KIND(PROGRAM)));
        if (step % 3 == 0) {
            const int node = pick(KIND(SCENE) | KIND(OBJECT) | KIND(MESH) | KIND(FREE));
            drawn += draw(node != NONE && below(4) ? node : SCENE);
        }
        discard_messages(); // of unknown names, cycles, and meshes that lost their programs
    }
    ck_assert_int_gt(drawn, 100);
    tkr_close();
    discard_messages();
}
END_TEST

void add_random_tree_tests(Suite *suite) {
    tcase_add_loop_test(add_gl_case(suite, "random trees"), random_calls_agree_with_the_model, 0,
                        8);
}
