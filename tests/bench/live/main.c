// What reloading and the inspector add to tkr_frame ("cost"), and how soon a save shows ("delay").
#include "bench/harness.h"

#include <tukor/inspector.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    FRAMES = 120,
    SAVES = 15,
};

static char path[] = "/tmp/tukor-bench-XXXXXX";

static void print_unless_note(const tkr_message *message, void *user_data) {
    (void)user_data;
    if (message->severity != TKR_NOTE)
        fprintf(stderr, "%s: %s\n", message->file, message->text);
}

static void open_headless(tkr_toggle reload) {
    if (!tkr_open(&(tkr_config){.headless = true, .reload = reload}))
        exit(EXIT_FAILURE);
}

static void close_or_exit(void) {
    if (tkr_close() != 0)
        exit(EXIT_FAILURE);
}

static void wait_one_frame(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
}

static void time_frames(const char *title, int count, tkr_scene scene, tkr_camera camera) {
    double sum = 0;
    double worst = 0;
    for (int frame = -5; frame < FRAMES; frame++) {
        if (scene.id)
            tkr_draw(scene, camera);
        wait_one_frame();
        const double start = bench_milliseconds();
        tkr_frame();
        const double cost = frame < 0 ? 0 : bench_milliseconds() - start;
        sum += cost;
        worst = fmax(worst, cost);
    }
    printf("%-28s %7d %9.3f %9.3f\n", title, count, sum / FRAMES, worst);
}

static void time_watching(tkr_toggle reload, int count) {
    open_headless(reload);
    tkr_image_save(path, &(tkr_image){1, 1, (uint8_t[4]){0}});
    for (int i = 0; i < count; i++)
        tkr_texture_load(path);
    time_frames(reload == TKR_TOGGLE_ON ? "reload on, files" : "reload off, files", count,
                (tkr_scene){0}, (tkr_camera){0});
    close_or_exit();
}

static void time_inspecting(int count) {
    open_headless(TKR_TOGGLE_OFF);
    const tkr_program program = tkr_program_load("tukor/lit.vert", "tukor/phong.frag");
    const tkr_mesh mesh = tkr_mesh_new(tkr_material_new(program), tkr_geometry_cube());
    const tkr_scene scene = tkr_scene_new();
    for (int i = 0; i < count; i++)
        tkr_inspector_select(tkr_object_new(scene, mesh));
    tkr_inspector_set_visible(true);
    time_frames("inspector visible, objects", count, scene, tkr_camera_perspective(1, 0.1F, 10));
    close_or_exit();
}

static void save_shader(int level) {
    FILE *file = fopen(path, "w");
    if (!file)
        exit(EXIT_FAILURE);
    // The process's number keeps the driver's cache from knowing the shader.
    fprintf(file,
            "#version 330 core\nout vec4 color;\n"
            "void main() { color = vec4(%d.0 / 255.0, 0.%d, 0, 1); }\n",
            level, (int)getpid());
    fclose(file);
}

static void time_saves(void) {
    open_headless(TKR_TOGGLE_ON);
    save_shader(0);
    const tkr_material material = tkr_material_new(tkr_program_load("tukor/fullscreen.vert", path));
    const tkr_mesh mesh = tkr_mesh_new(material, tkr_geometry_fullscreen());
    double sum = 0;
    double worst = 0;
    for (int level = 0; level <= SAVES; level++) {
        for (int pause = 0; pause < level; pause++) { // so that saves fall anywhere between checks
            wait_one_frame();
            tkr_frame();
        }
        const double start = bench_milliseconds();
        save_shader(level);
        for (uint8_t rgba[4] = {UINT8_MAX}; rgba[0] != level && tkr_frame();) {
            tkr_draw(mesh);
            tkr_read_pixels(0, 0, 1, 1, rgba);
            if (rgba[0] != level)
                wait_one_frame();
        }
        const double delay = level ? bench_milliseconds() - start : 0;
        sum += delay;
        worst = fmax(worst, delay);
    }
    printf("from a save to its pixels: mean %.0f ms, worst %.0f ms\n", sum / SAVES, worst);
    close_or_exit();
}

int main(int argc, char **argv) {
    const int descriptor = mkstemp(path);
    if (descriptor < 0)
        return EXIT_FAILURE;
    close(descriptor);
    tkr_set_message_callback(print_unless_note, NULL);
    bench_open(1, 1); // names the driver, and chooses the clock
    close_or_exit();
    if (argc > 1 && strcmp(argv[1], "delay") == 0) {
        time_saves();
    } else {
        printf("%-28s %7s %9s %9s\n", "tkr_frame", "count", "mean ms", "worst ms");
        time_watching(TKR_TOGGLE_OFF, 20);
        time_watching(TKR_TOGGLE_ON, 20);
        time_watching(TKR_TOGGLE_ON, 2000);
        time_inspecting(100);
        time_inspecting(100000);
    }
    return remove(path) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
