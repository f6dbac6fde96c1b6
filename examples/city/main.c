// A city of 15,000 buildings and 65,000 trees, with levels of detail, merged proxies, shadows and
// post-processing. doc/large-scenes.md explains it.
//
// Arguments: "small" for a small town, "plain" for no effects, "bare" for no text, and the name of
// a view to start from: "bay", "street", "rooftops", "high" or "whole".
#include "city.h"

#include <stdio.h>
#include <string.h>

static const struct {
    tkr_key key;
    tkr_optimization which;
    const char *label;
} switches[] = {
    {TKR_KEY_1, TKR_OPTIMIZE_CULLING, "1 culling"},
    {TKR_KEY_2, TKR_OPTIMIZE_INSTANCING, "2 instancing"},
    {TKR_KEY_3, TKR_OPTIMIZE_LOD, "3 LOD"},
    {TKR_KEY_4, TKR_OPTIMIZE_HLOD, "4 HLOD"},
};
static const size_t switch_count = sizeof switches / sizeof *switches;

struct visit {
    struct city_options options;
    enum view view;
    float seconds;  // in that view
    bool is_flying; // the visitor has taken the controls
    bool hides_text;
    float frame_ms;      // smoothed
    const char *refusal; // why the last click built nothing, or NULL
    double click_time;
};

// ---- Text

// As on a phone. The text is then smaller, and says less.
static bool is_window_small(void) {
    return (float)tkr_get_screen_size().width / tkr_get_pixel_ratio() < 720;
}

static float text_size(void) {
    return is_window_small() ? 10 : 14;
}

static void show_progress(const char *step, float done) {
    static const char bar[] = "========================================";
    const int width = (int)sizeof bar - 1;
    tkr_text_printf(0, 0, &(tkr_text_style){.size = text_size(), .anchor = TKR_ANCHOR_CENTER},
                    "%s\n\n[%-*.*s]", step, width, (int)(done * (float)width), bar);
    tkr_show_loading_screen();
}

static void show_figures(const struct visit *visit, const struct city *city,
                         const tkr_text_style *style) {
    const tkr_stats stats = tkr_get_stats();
    if (is_window_small()) {
        tkr_text_printf(12, 10, style, "%zu buildings\n%.1f ms, %zu draws", city->building_count,
                        visit->frame_ms, stats.draw_calls);
        return;
    }
    const tkr_hlod_info hlod = tkr_scene_get_hlod_info(city->scene);
    tkr_text_printf(12, 10, style,
                    "%zu buildings, %zu trees\n%.1f ms a frame, %zu draws, %zu triangles\n"
                    "%zu culled, %zu simplified, %zu too small, %zu merged\n"
                    "proxies %.0f%% built, %zu MB",
                    city->building_count, city->tree_count, visit->frame_ms, stats.draw_calls,
                    stats.triangles, stats.culled, stats.simplified, stats.too_small, stats.merged,
                    100 * hlod.progress, hlod.bytes >> 20);
}

static void show_text(const struct visit *visit, const struct city *city) {
    tkr_text_style style = {.size = text_size(), .outline = {{0, 0, 0, 0.6F}}};
    show_figures(visit, city, &style);
    style.anchor = TKR_ANCHOR_BOTTOM_LEFT;
    tkr_text_printf(
        12, 10, &style,
        "WASD, E, Q: fly   right drag: look%sclick: build   V: next view   H: hide text",
        is_window_small() ? "\n" : "   ");
    style.anchor = TKR_ANCHOR_TOP_RIGHT;
    for (size_t i = 0; i < switch_count; i++)
        tkr_text_printf(12, 10 + (style.size + 4) * (float)i, &style, "%-13s%s", switches[i].label,
                        tkr_get_optimization(switches[i].which) ? "on " : "off");
}

static void show_refusal(const struct visit *visit) {
    const double seconds_shown = 3;
    const tkr_text_style style = {
        .size = 18, .anchor = TKR_ANCHOR_CENTER, .outline = {{0, 0, 0, 1}}};
    if (visit->refusal && tkr_get_time() < visit->click_time + seconds_shown)
        tkr_text_draw(0, 0, &style, visit->refusal);
}

// ---- Input

static void press_keys(struct visit *visit) {
    for (size_t i = 0; i < switch_count; i++)
        if (tkr_key_pressed(switches[i].key))
            tkr_set_optimization(switches[i].which, !tkr_get_optimization(switches[i].which));
    visit->hides_text ^= tkr_key_pressed(TKR_KEY_H);
    if (tkr_key_pressed(TKR_KEY_V)) {
        visit->view = (enum view)((visit->view + 1) % VIEW_COUNT);
        visit->seconds = 0;
        visit->is_flying = false;
    }
}

static void move_camera(struct visit *visit, const struct city *city, tkr_camera camera) {
    const vec3s before = tkr_camera_get_position(camera);
    const float altitude = before.y - fmaxf(land_height(city, before.x, before.z), 0);
    tkr_fly_update(&(tkr_fly){.speed = 12 + altitude, .button = TKR_BUTTON_RIGHT}, camera);
    vec3s eye = tkr_camera_get_position(camera);
    visit->is_flying |= tkr_button_held(TKR_BUTTON_RIGHT) || !glms_vec3_eqv(eye, before);
    if (!visit->is_flying) {
        view_show(camera, visit->view, visit->seconds);
        visit->seconds += tkr_get_time_step();
        eye = tkr_camera_get_position(camera);
    }
    eye.y = fmaxf(eye.y, fmaxf(land_height(city, eye.x, eye.z), 0) + 1);
    tkr_camera_set_position(camera, eye);
}

// Returns why it built nothing, or NULL. The open sea is drawn by the sky, so no ray hits it.
static const char *build_at_cursor(struct city *city, tkr_camera camera) {
    const tkr_ray ray = tkr_camera_ray(camera, tkr_get_cursor());
    const tkr_hit hit = tkr_scene_pick(city->scene, ray);
    if (!tkr_ok(hit.object))
        return ray.direction.y < 0 ? "You cannot build in the water."
                                   : "You cannot build in the sky.";
    return tkr_ok(town_place(city, hit.point)) ? NULL : town_refusal(city, hit.point);
}

static bool read_argument(struct visit *visit, const char *argument) {
    for (int view = 0; view < VIEW_COUNT; view++) {
        if (strcmp(argument, view_names[view]) == 0) {
            visit->view = (enum view)view;
            return true;
        }
    }
    const bool has_effects = visit->options.has_effects && strcmp(argument, "plain") != 0;
    if (strcmp(argument, "small") == 0)
        visit->options = small_city;
    else if (strcmp(argument, "bare") == 0)
        visit->hides_text = true;
    else if (strcmp(argument, "plain") != 0)
        return false;
    visit->options.has_effects = has_effects;
    return true;
}

int main(int argc, char **argv) {
    struct visit visit = {.options = full_city};
    for (int i = 1; i < argc; i++) {
        if (read_argument(&visit, argv[i]))
            continue;
        fprintf(stderr, "usage: %s [small] [plain] [bare] [bay|street|rooftops|high|whole]\n",
                argv[0]);
        return 2;
    }
    const bool is_small = visit.options.buildings == small_city.buildings;
    if (!tkr_open(&(tkr_config){"City", is_small ? 800 : 1280, is_small ? 450 : 720}))
        return tkr_close();
    if (!visit.hides_text && !is_small)
        visit.options.show_progress = show_progress; // a small town is up at once
    struct city *city = city_new(&visit.options);
    if (!city) {
        tkr_report(TKR_ERROR, TKR_CODE_OUT_OF_MEMORY, "there is no memory for the city");
        return tkr_close();
    }
    tkr_camera camera = view_camera();
    view_show(camera, visit.view, 0);
    city_warm_up(city, camera);

    while (tkr_frame()) {
        press_keys(&visit);
        move_camera(&visit, city, camera);
        if (tkr_button_pressed(TKR_BUTTON_LEFT)) {
            visit.refusal = build_at_cursor(city, camera);
            visit.click_time = tkr_get_time();
        }
        tkr_scene_update(city->scene);
        city_draw(city, camera);
        // Quick frames are averaged, so that the number can be read.
        const float last_ms = (float)tkr_get_stats().last_frame_ms;
        visit.frame_ms = glm_lerp(visit.frame_ms, last_ms, fminf(last_ms / 250, 1));
        if (!visit.hides_text)
            show_text(&visit, city);
        show_refusal(&visit);
    }
    city_free(city);
    return tkr_close();
}
