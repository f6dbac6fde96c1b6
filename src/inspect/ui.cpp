// The only file that calls Dear ImGui. The build tries it first, and leaves the inspector out if it
// does not compile and link.
#include "inspect/ui.h"

#include <imgui.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <vector>

// Older versions have other names for these keys.
#if IMGUI_VERSION_NUM < 18700
#define ImGuiKey_KeypadEnter ImGuiKey_KeyPadEnter
#elif IMGUI_VERSION_NUM < 18900
#define ImGuiMod_Ctrl ImGuiKey_ModCtrl
#define ImGuiMod_Shift ImGuiKey_ModShift
#define ImGuiMod_Alt ImGuiKey_ModAlt
#endif

static_assert(sizeof(ImDrawVert) == sizeof(ui_vertex) && sizeof(ImDrawIdx) == sizeof(uint16_t),
              "Dear ImGui was built with vertices of another layout");

void (*tkr_ui_probe)(const char *label, vec4s area);

namespace {

const float label_share = 0.36f; // of a panel's width
const float reset_width = 22;

// The application may have a context of its own, so ours is current only while we work.
ImGuiContext *own_context;
ImGuiContext *other_context;
const char *field_label = "";
float field_right; // where the current field ends

// A texture id is a pointer until 1.91.3 and an integer after it, and a small number fits both.
// The font comes first, and the textures shown in this frame follow it.
const uintptr_t font_number = 1;
std::vector<tkr_texture> *shown_textures;

ImTextureID texture_id(uintptr_t number) {
    return (ImTextureID)number; // NOLINT(performance-no-int-to-ptr)
}

const tkr_texture *texture_of(ImTextureID id) {
    const auto number = (uintptr_t)id;
    return number > font_number ? &(*shown_textures)[number - font_number - 1] : nullptr;
}

void enter() {
    other_context = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(own_context);
}

void leave() {
    ImGui::SetCurrentContext(other_context);
}

void tell_probe(const char *label) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    if (tkr_ui_probe && ImGui::IsItemVisible())
        tkr_ui_probe(label, vec4s{{low.x, low.y, high.x, high.y}});
}

ImVec4 color_of(ui_tone tone) {
    const ImVec4 colors[] = {
        {0.93f, 0.93f, 0.93f, 1}, {0.58f, 0.6f, 0.64f, 1}, {1, 0.8f, 0.3f, 1}, {1, 0.45f, 0.4f, 1}};
    return colors[tone];
}

ImU32 pack(vec3s color) {
    return ImGui::ColorConvertFloat4ToU32({color.raw[0], color.raw[1], color.raw[2], 1});
}

// The keys that text boxes use.
const int key_pairs[][2] = {
    {ImGuiKey_Tab, TKR_KEY_TAB},
    {ImGuiKey_LeftArrow, TKR_KEY_LEFT},
    {ImGuiKey_RightArrow, TKR_KEY_RIGHT},
    {ImGuiKey_Home, TKR_KEY_HOME},
    {ImGuiKey_End, TKR_KEY_END},
    {ImGuiKey_Delete, TKR_KEY_DELETE},
    {ImGuiKey_Backspace, TKR_KEY_BACKSPACE},
    {ImGuiKey_Enter, TKR_KEY_ENTER},
    {ImGuiKey_KeypadEnter, TKR_KEY_KP_ENTER},
    {ImGuiKey_Escape, TKR_KEY_ESCAPE},
    {ImGuiKey_A, TKR_KEY_A},
    {ImGuiKey_C, TKR_KEY_C},
    {ImGuiKey_V, TKR_KEY_V},
    {ImGuiKey_X, TKR_KEY_X},
    {ImGuiKey_Z, TKR_KEY_Z},
};

// Until 1.86 the input is a set of fields. From 1.87 on it is a queue of events.
void send_input(ImGuiIO &io, const ui_input &input) {
    const bool control = input.keys[TKR_KEY_LEFT_CONTROL] || input.keys[TKR_KEY_RIGHT_CONTROL];
    const bool shift = input.keys[TKR_KEY_LEFT_SHIFT] || input.keys[TKR_KEY_RIGHT_SHIFT];
    const bool alt = input.keys[TKR_KEY_LEFT_ALT];
#if IMGUI_VERSION_NUM < 18700
    io.MousePos = {input.cursor.raw[0], input.cursor.raw[1]};
    io.MouseWheelH = input.wheel.raw[0];
    io.MouseWheel = input.wheel.raw[1];
    std::copy(input.buttons, input.buttons + UI_BUTTON_COUNT, io.MouseDown);
    io.KeyCtrl = control;
    io.KeyShift = shift;
    io.KeyAlt = alt;
    for (const auto &pair : key_pairs) {
        io.KeyMap[pair[0]] = pair[1];
        io.KeysDown[pair[1]] = input.keys[pair[1]];
    }
#else
    io.AddMousePosEvent(input.cursor.raw[0], input.cursor.raw[1]);
    io.AddMouseWheelEvent(input.wheel.raw[0], input.wheel.raw[1]);
    for (int button = 0; button < UI_BUTTON_COUNT; button++)
        io.AddMouseButtonEvent(button, input.buttons[button]);
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
    io.AddKeyEvent(ImGuiMod_Alt, alt);
    for (const auto &pair : key_pairs)
        io.AddKeyEvent(static_cast<ImGuiKey>(pair[0]), input.keys[pair[1]]);
#endif
    if (input.typed)
        io.AddInputCharactersUTF8(input.typed);
}

template <class Number>
bool drag(ImGuiDataType type, double *numbers, int count, float step, const char *format) {
    Number edited[4];
    for (int i = 0; i < count; i++)
        edited[i] = static_cast<Number>(numbers[i]);
    if (!ImGui::DragScalarN("", type, edited, count, step, nullptr, nullptr, format,
                            ImGuiSliderFlags_NoRoundToFormat))
        return false;
    std::copy(edited, edited + count, numbers);
    return true;
}

bool check_boxes(double *numbers, int count) {
    bool is_edited = false;
    for (int i = 0; i < count; i++) {
        bool is_on = numbers[i] != 0;
        if (i > 0)
            ImGui::SameLine();
        ImGui::PushID(i);
        is_edited |= ImGui::Checkbox("", &is_on);
        ImGui::PopID();
        numbers[i] = is_on;
    }
    return is_edited;
}

} // namespace

// ---- Frames

tkr_image tkr_ui_open() {
    other_context = ImGui::GetCurrentContext();
    own_context = ImGui::CreateContext();
    shown_textures = new std::vector<tkr_texture>;
    ImGui::SetCurrentContext(own_context);
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr; // or a file would appear in the user's folder
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false; // the input of a frame belongs to that frame
#endif
    ImGuiStyle &style = ImGui::GetStyle();
    style.AntiAliasedLinesUseTex = false; // the font is read with no filtering
    style.WindowRounding = 4;
    style.FrameRounding = 2;
    style.IndentSpacing = 12;
    tkr_image font = {};
    io.Fonts->GetTexDataAsRGBA32(&font.rgba, &font.width, &font.height);
    io.Fonts->SetTexID(texture_id(font_number));
    leave();
    return font;
}

void tkr_ui_close() {
    enter();
    ImGui::DestroyContext(own_context);
    delete shown_textures;
    leave();
}

ui_claims tkr_ui_take_input(const ui_input *input) {
    enter();
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {input->size.raw[0], input->size.raw[1]};
    io.DeltaTime = std::max(input->seconds, 1e-6f);
    send_input(io, *input);
    ImGui::NewFrame();
    const ui_claims claims = {io.WantCaptureMouse, io.WantTextInput};
    leave();
    return claims;
}

void tkr_ui_begin() {
    enter();
    shown_textures->clear();
}

void tkr_ui_end(ui_painter paint, void *context) {
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    leave();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            const ui_batch batch = {
                reinterpret_cast<const ui_vertex *>(list->VtxBuffer.Data + command.VtxOffset),
                list->IdxBuffer.Data + command.IdxOffset,
                command.ElemCount,
                vec4s{{clip.x, clip.y, clip.z, clip.w}},
                texture_of(command.GetTexID()),
            };
            if (batch.index_count > 0)
                paint(&batch, context);
        }
    }
}

// ---- Containers

bool tkr_ui_panel(const ui_panel *panel) {
    ImGuiWindowFlags flags = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove;
    if (!panel->title)
        flags |= ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs;
    ImGui::SetNextWindowPos({panel->corner.raw[0], panel->corner.raw[1]}, ImGuiCond_Always,
                            {panel->pivot.raw[0], panel->pivot.raw[1]});
    ImGui::SetNextWindowSizeConstraints({panel->width, 0}, {panel->width, panel->max_height});
    if (ImGui::Begin(panel->title ? panel->title : "notice", nullptr, flags))
        return true;
    ImGui::End();
    return false;
}

void tkr_ui_panel_end() {
    ImGui::End();
}

bool tkr_ui_node(uint64_t key, const char *label, unsigned flags, bool *clicked) {
    ImGuiTreeNodeFlags style = ImGuiTreeNodeFlags_SpanAvailWidth;
    style |= flags & UI_NODE_OPEN ? ImGuiTreeNodeFlags_DefaultOpen : 0;
    style |= flags & UI_NODE_LEAF ? ImGuiTreeNodeFlags_Leaf : 0;
    style |= flags & UI_NODE_SELECTED ? ImGuiTreeNodeFlags_Selected : 0;
    style |= flags & UI_NODE_HEADER ? ImGuiTreeNodeFlags_Framed : 0;
    style |= clicked ? ImGuiTreeNodeFlags_OpenOnArrow : 0;
    // A label would end at a "##", so the node is drawn bare and its text is added.
    char id[64];
    std::snprintf(id, sizeof id, "##%llx %s", static_cast<unsigned long long>(key),
                  key ? "" : label);
    const float start = ImGui::GetCursorScreenPos().x + ImGui::GetTreeNodeToLabelSpacing();
    const bool is_open = ImGui::TreeNodeEx(id, style);
    tell_probe(label);
    if (clicked)
        *clicked = ImGui::IsItemClicked() && !ImGui::IsItemToggledOpen();
    const float top = ImGui::GetItemRectMin().y;
    const float margin = (ImGui::GetItemRectSize().y - ImGui::GetFontSize()) / 2;
    ImGui::GetWindowDrawList()->AddText({start + margin, top + margin},
                                        ImGui::GetColorU32(ImGuiCol_Text), label);
    return is_open;
}

void tkr_ui_node_end() {
    ImGui::TreePop();
}

void tkr_ui_rows(size_t count, size_t limit, ui_row row, void *context) {
    const bool scrolls = limit > 0 && count > limit;
    if (scrolls)
        ImGui::BeginChild("rows",
                          {0, static_cast<float>(limit) * ImGui::GetTextLineHeightWithSpacing()});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step())
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++)
            row(static_cast<size_t>(i), context);
    if (scrolls)
        ImGui::EndChild();
}

// ---- Widgets

void tkr_ui_text(ui_tone tone, const char *format, ...) { // NOLINT(cert-dcl50-cpp): it is for C
    char text[6144];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(tone));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(text);
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    tell_probe(text);
}

bool tkr_ui_button(const char *label) {
    const bool is_pressed = ImGui::Button(label);
    tell_probe(label);
    return is_pressed;
}

// A label would end at a "##", so the button is drawn bare and its text is added.
bool tkr_ui_text_button(const char *text) {
    const bool is_pressed = ImGui::Button("##button", {ImGui::CalcItemWidth(), 0});
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y},
                                        ImGui::GetColorU32(ImGuiCol_Text), text);
    return is_pressed;
}

void tkr_ui_same_line() {
    ImGui::SameLine();
}

void tkr_ui_graph(const float *values, size_t count, size_t first, float top) {
    ImGui::PlotLines("##graph", values, static_cast<int>(count), static_cast<int>(first), nullptr,
                     0, top, {ImGui::GetContentRegionAvail().x, 44});
}

void tkr_ui_line(vec2s from, vec2s to, vec3s color) {
    ImGui::GetBackgroundDrawList()->AddLine({from.raw[0], from.raw[1]}, {to.raw[0], to.raw[1]},
                                            pack(color));
}

void tkr_ui_dot(const char *label, vec2s center, float radius, vec3s color) {
    const float x = center.raw[0];
    const float y = center.raw[1];
    ImGui::GetBackgroundDrawList()->AddCircleFilled({x, y}, radius, pack(color));
    if (tkr_ui_probe)
        tkr_ui_probe(label, vec4s{{x - radius, y - radius, x + radius, y + radius}});
}

void tkr_ui_field(const char *label, ui_tone tone, const char *hint) {
    const float column = std::floor(ImGui::GetWindowWidth() * label_share);
    const bool fits = ImGui::GetCursorPosX() + ImGui::CalcTextSize(label).x < column;
    field_label = label;
    ImGui::PushID(label);
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(color_of(tone), "%s", label);
    if (hint && ImGui::IsItemHovered())
        ImGui::SetTooltip("%s", hint);
    if (fits)
        ImGui::SameLine();
    ImGui::SetCursorPosX(column);
    field_right = column + ImGui::GetContentRegionAvail().x;
    ImGui::BeginGroup();
    ImGui::PushItemWidth(ImGui::GetContentRegionAvail().x - reset_width);
}

bool tkr_ui_field_end(bool can_reset) {
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    tell_probe(field_label);
    bool is_reset = false;
    if (can_reset) {
        ImGui::SameLine(field_right - reset_width + 5);
        is_reset = tkr_ui_button("x");
        if (ImGui::IsItemHovered())
            ImGui::SetTooltip("Withdraw the value");
    }
    ImGui::PopID();
    return is_reset;
}

bool tkr_ui_numbers(int line, tkr_scalar scalar, double *numbers, int count, float step) {
    ImGui::PushID(line);
    bool is_edited = false;
    if (scalar == TKR_SCALAR_FLOAT)
        is_edited =
            drag<float>(ImGuiDataType_Float, numbers, count, step, count > 2 ? "%.4g" : "%g");
    else if (scalar == TKR_SCALAR_INT)
        is_edited = drag<int32_t>(ImGuiDataType_S32, numbers, count, step, "%d");
    else if (scalar == TKR_SCALAR_UINT)
        is_edited = drag<uint32_t>(ImGuiDataType_U32, numbers, count, step, "%u");
    else
        is_edited = check_boxes(numbers, count);
    ImGui::PopID();
    return is_edited;
}

bool tkr_ui_doubles(double *numbers, int count, bool are_whole, double min, double max) {
    const char *format = are_whole ? "%.0f" : count > 2 ? "%.4g" : "%g";
    const ImGuiSliderFlags flags = are_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat;
    if (min < max && max - min < FLT_MAX)
        return ImGui::SliderScalarN("", ImGuiDataType_Double, numbers, count, &min, &max, format,
                                    flags);
    return ImGui::DragScalarN("", ImGuiDataType_Double, numbers, count, are_whole ? 0.1f : 0.01f,
                              nullptr, nullptr, format, flags);
}

bool tkr_ui_color(double *channels, int count) {
    float edited[4] = {0, 0, 0, 1};
    for (int i = 0; i < count; i++)
        edited[i] = static_cast<float>(channels[i]);
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_NoOptions |
        (count == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
    if (!ImGui::ColorEdit4("", edited, flags))
        return false;
    std::copy(edited, edited + count, channels);
    return true;
}

bool tkr_ui_choice(int *index, const char *const names[], int count) {
    return ImGui::Combo("", index, names, count);
}

bool tkr_ui_text_box(char *text, size_t capacity) {
    return ImGui::InputText("", text, capacity);
}

void tkr_ui_image(tkr_texture texture, vec2s size, bool flip) {
    shown_textures->push_back(texture);
    const float top = flip ? 1 : 0;
    ImGui::Image(texture_id(font_number + shown_textures->size()), {size.raw[0], size.raw[1]},
                 {0, top}, {1, 1 - top});
}
