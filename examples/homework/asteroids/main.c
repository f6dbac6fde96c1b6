// Asteroids: sprites, blending, collisions, spawning, child objects and a score. The shaders are in
// the course's dialect. The ship flies itself until you press a key.
#include <tukor/tukor.h>

// The cells of sprites.png.
enum {
    SHIP_FRAME = 0,
    BOLT_FRAME = 1,
    FIRST_ROCK_FRAME = 2,
    FIRST_FLAME_FRAME = 5,
    FIRST_BLAST_FRAME = 8,
    BLAST_FRAMES = 8,
};

static const float world_height = 16;
static const float ship_radius = 0.55f;

// ---- What things are made of

typedef struct {
    vec3s velocity;
    float spin;
} body;
TKR_COMPONENT(body);

typedef struct {
    float radius;
    bool is_hit;
} rock;
TKR_COMPONENT(rock);

typedef struct {
    float seconds_left;
} bolt;
TKR_COMPONENT(bolt);

typedef struct {
    float age;
} blast;
TKR_COMPONENT(blast);

static struct {
    tkr_scene scene;
    tkr_mesh solid, glowing;
    tkr_object ship, flames[2];
    float heading, reload, shield; // the last two count down, in seconds
    int score, lives, wave;
    bool has_player;
} game;

// The same numbers on every machine, which rand does not promise.
static float random_between(float low, float high) {
    static uint32_t state = 11;
    state = state * 1664525 + 1013904223;
    return low + (high - low) * (float)(state >> 8) / (1 << 24);
}

static vec3s polar(float angle, float length) {
    return (vec3s){{length * cosf(angle), length * sinf(angle), 0}};
}

// ---- Spawning

static tkr_object spawn(tkr_mesh mesh, int frame, vec3s position, float size) {
    tkr_object sprite = tkr_object_new(game.scene, mesh);
    tkr_set(sprite, "frame", frame);
    tkr_object_set_position(sprite, position);
    tkr_object_set_scale(sprite, glms_vec3_fill(size));
    return sprite;
}

static void spawn_rock(vec3s position, float radius) {
    const int frame = FIRST_ROCK_FRAME + (int)random_between(0, 2.99f);
    const vec3s velocity = polar(random_between(0, 2 * GLM_PIf), 1.3f / radius);
    tkr_object sprite = spawn(game.solid, frame, position, 1.2f * radius);
    tkr_component_add(sprite, body, {velocity, random_between(-1, 1)});
    tkr_component_add(sprite, rock, {radius});
}

static void spawn_blast(vec3s position, float size) {
    tkr_object sprite = spawn(game.glowing, FIRST_BLAST_FRAME, position, size);
    tkr_object_set_layer(sprite, 1);
    tkr_component_add(sprite, blast, {0});
}

static void start_wave(void) {
    game.wave++;
    const int count = 8 + 2 * game.wave;
    for (int i = 0; i < count; i++) {
        vec3s offset = polar(2 * GLM_PIf * (float)i / (float)count, random_between(4.5f, 7.5f));
        offset.x *= 1.7f;
        spawn_rock(glms_vec3_add(tkr_object_get_position(game.ship), offset),
                   random_between(0.7f, 1.6f));
    }
}

// ---- The ship

static void fire(vec3s velocity) {
    const vec3s muzzle = glms_vec3_add(tkr_object_get_position(game.ship), polar(game.heading, 1));
    tkr_object sprite = spawn(game.glowing, BOLT_FRAME, muzzle, 0.7f);
    tkr_object_set_euler(sprite, game.heading, 0, 0);
    tkr_component_add(sprite, body, {glms_vec3_add(velocity, polar(game.heading, 14))});
    tkr_component_add(sprite, bolt, {0.9f});
    game.reload = 0.16f;
}

static bool hit_rock_near(vec3s position, float radius) {
    // The query compares boxes, which is quick. Circles then decide.
    tkr_object nearby[32];
    const size_t count = tkr_scene_find_in_sphere(game.scene, position, radius, nearby, 32);
    for (size_t i = 0; i < count && i < 32; i++) {
        rock *stone = tkr_component_get(nearby[i], rock);
        const float distance = glms_vec3_distance(position, tkr_object_get_position(nearby[i]));
        if (stone && distance < radius + stone->radius) {
            stone->is_hit = true;
            return true;
        }
    }
    return false;
}

static void crash(tkr_object ship) {
    spawn_blast(tkr_object_get_position(ship), 3);
    game.shield = 2;
    game.lives -= game.has_player;
    tkr_object_set_visible(ship, game.lives > 0); // its flames go with it
}

static void fly_ship(tkr_object ship, float time_step, void *user_data) {
    (void)user_data;
    if (game.lives == 0)
        return;
    const int turn = tkr_key_held(TKR_KEY_LEFT) - tkr_key_held(TKR_KEY_RIGHT);
    game.has_player |= turn || tkr_key_held(TKR_KEY_UP) || tkr_key_held(TKR_KEY_SPACE);
    const bool thrusts = tkr_key_held(TKR_KEY_UP) || !game.has_player;

    game.heading += (game.has_player ? 3.5f * (float)turn : 0.9f) * time_step;
    tkr_object_set_euler(ship, game.heading, 0, 0);
    vec3s *velocity = &tkr_component_get(ship, body)->velocity;
    const float push = !thrusts ? 0 : game.has_player ? 9 : 2;
    *velocity = glms_vec3_add(*velocity, polar(game.heading, push * time_step));
    *velocity = glms_vec3_scale(*velocity, expf(-0.8f * time_step)); // drag

    for (int i = 0; i < 2; i++) {
        tkr_object_set_visible(game.flames[i], thrusts);
        tkr_set(game.flames[i], "frame", FIRST_FLAME_FRAME + (int)(20 * tkr_get_time() + i) % 3);
    }

    game.reload -= time_step;
    if (game.reload <= 0 && (tkr_key_held(TKR_KEY_SPACE) || !game.has_player))
        fire(*velocity);
    game.shield -= time_step;
    tkr_set(ship, "fade", game.shield > 0 ? 0.4f + 0.3f * sinf(25 * game.shield) : 0);
    if (game.shield <= 0 && hit_rock_near(tkr_object_get_position(ship), ship_radius))
        crash(ship);
}

static void spawn_ship(void) {
    game.ship = spawn(game.solid, SHIP_FRAME, GLMS_VEC3_ZERO, 1.1f);
    tkr_component_add(game.ship, body, {.spin = 0});
    tkr_object_on_update(game.ship, fly_ship);
    for (int i = 0; i < 2; i++) {
        // In the ship's own space, so they move and turn with it.
        const vec3s nozzle = {{-1.15f, i ? 0.3f : -0.3f, 0}};
        game.flames[i] = spawn(game.glowing, FIRST_FLAME_FRAME, nozzle, 0.85f);
        tkr_object_set_parent(game.flames[i], game.ship);
    }
}

// ---- Systems: each sweeps all the objects that have its component

// What leaves on one side comes back on the other.
static void drift(const tkr_chunk *chunk) {
    const tkr_size screen = tkr_get_screen_size();
    const float world_width = world_height * (float)screen.width / (float)screen.height;
    const body *bodies = tkr_chunk_column(chunk, body);
    tkr_transform *transforms = tkr_chunk_transforms(chunk);
    for (size_t i = 0; i < chunk->count; i++) {
        vec3s *position = &transforms[i].position;
        *position = glms_vec3_add(*position, glms_vec3_scale(bodies[i].velocity, chunk->time_step));
        position->x = remainderf(position->x, world_width + 2);
        position->y = remainderf(position->y, world_height + 2);
        const versors turn = glms_quatv(bodies[i].spin * chunk->time_step, GLMS_ZUP);
        transforms[i].rotation = glms_quat_normalize(glms_quat_mul(turn, transforms[i].rotation));
    }
}

static void strike(const tkr_chunk *chunk) {
    bolt *bolts = tkr_chunk_column(chunk, bolt);
    for (size_t i = 0; i < chunk->count; i++) {
        bolts[i].seconds_left -= chunk->time_step;
        if (bolts[i].seconds_left <= 0 ||
            hit_rock_near(tkr_object_get_position(chunk->objects[i]), 0.1f))
            tkr_destroy(chunk->objects[i]);
    }
}

static void shatter(const tkr_chunk *chunk) {
    const rock *rocks = tkr_chunk_column(chunk, rock);
    for (size_t i = 0; i < chunk->count; i++) {
        if (!rocks[i].is_hit)
            continue;
        const vec3s position = tkr_object_get_position(chunk->objects[i]);
        spawn_blast(position, 2 * rocks[i].radius);
        for (int piece = 0; piece < 2 && rocks[i].radius > 0.65f; piece++)
            spawn_rock(position, 0.6f * rocks[i].radius);
        game.score += 10 * (int)(2 / rocks[i].radius);
        tkr_destroy(chunk->objects[i]);
    }
}

static void burn(const tkr_chunk *chunk) {
    blast *blasts = tkr_chunk_column(chunk, blast);
    for (size_t i = 0; i < chunk->count; i++) {
        blasts[i].age += chunk->time_step;
        const int frame = (int)(16 * blasts[i].age);
        if (frame < BLAST_FRAMES)
            tkr_set(chunk->objects[i], "frame", FIRST_BLAST_FRAME + frame);
        else
            tkr_destroy(chunk->objects[i]);
    }
}

// ---- The game

// Destroying a scene takes its objects and systems with it.
static void new_game(void) {
    tkr_destroy(game.scene);
    game.scene = tkr_scene_new();
    game.score = 0;
    game.wave = 0;
    game.lives = 3;
    tkr_system_new(game.scene, &(tkr_system_desc){.run = drift, .with = {TKR_TYPE(body)}});
    tkr_system_new(game.scene, &(tkr_system_desc){.run = strike, .with = {TKR_TYPE(bolt)}});
    tkr_system_new(game.scene, &(tkr_system_desc){.run = shatter, .with = {TKR_TYPE(rock)}});
    tkr_system_new(game.scene, &(tkr_system_desc){.run = burn, .with = {TKR_TYPE(blast)}});
    spawn_ship();
}

static tkr_mesh sprite_mesh(tkr_program program, tkr_texture sheet, tkr_blend blend) {
    tkr_material material = tkr_material_new(program);
    tkr_set(material, "colorTexture", sheet);
    tkr_material_set_pipeline(material,
                              &(tkr_pipeline){.blend = blend, .depth_test = TKR_DEPTH_OFF});
    return tkr_mesh_new(material, tkr_geometry_quad());
}

// In a small window, as on a phone, the text shrinks.
static void draw_score(void) {
    const float width = (float)tkr_get_screen_size().width / tkr_get_pixel_ratio();
    const tkr_text_style help = {.size = fminf(18, width / 24), .anchor = TKR_ANCHOR_BOTTOM};
    tkr_text_style style = {
        .size = fminf(28, width / 24), .bold = true, .color = {{1, 0.85f, 0.45f, 1}}};
    tkr_text_printf(20, 12, &style, "%05d", game.score);
    style.anchor = TKR_ANCHOR_TOP_RIGHT;
    tkr_text_printf(20, 12, &style, "Wave %d  Ships %d", game.wave, game.lives);
    style.anchor = TKR_ANCHOR_CENTER;
    if (game.lives == 0)
        tkr_text_draw(0, 0, &style, "GAME OVER\nPress Enter");
    if (!game.has_player)
        tkr_text_draw(0, 12, &help, "← → turn   ↑ thrust   Space: fire");
}

int main(void) {
    tkr_open(&(tkr_config){.title = "Asteroids", .row_vectors = true});

    tkr_program program = tkr_program_load("sprite.vert", "sprite.frag");
    tkr_texture sheet = tkr_texture_load("sprites.png");
    game.solid = sprite_mesh(program, sheet, TKR_BLEND_ALPHA);
    game.glowing = sprite_mesh(program, sheet, TKR_BLEND_ADD);
    tkr_mesh space = tkr_mesh_new(tkr_material_new(tkr_program_load("space.vert", "space.frag")),
                                  tkr_geometry_fullscreen());
    tkr_camera camera = tkr_camera_orthographic(world_height, -1, 1);
    new_game();

    while (tkr_frame()) {
        if (game.lives == 0 && tkr_key_pressed(TKR_KEY_ENTER))
            new_game();
        if (tkr_component_count(game.scene, rock) == 0)
            start_wave();
        tkr_scene_update(game.scene);

        tkr_draw(space, camera);
        tkr_draw(game.scene, camera);
        draw_score();
    }
    return tkr_close();
}
