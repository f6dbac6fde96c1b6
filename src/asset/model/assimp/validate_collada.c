// Finds the references of a COLLADA file that assimp follows: from node to node, from controller
// to controller, and from a texture through the parameters of its effect.
#include "asset/model/assimp/validate.h"
#include "base/io/encoding.h"
#include "base/text.h"

#include <stdlib.h>

#define BLANKS " \t\n"

// Where a name is looked up. Every other scope is the vertex of a scene or of an effect.
enum {
    SCOPE_LIBRARY = EXPANSION_LIMIT, // scenes, and the outermost nodes of <library_nodes>
    SCOPE_CONTROLLERS,
};

struct xml_element {
    const char *tag;                                      // NULL for the document
    const char *id, *sid, *name, *url, *source, *texture; // attributes; "" where absent
    uint32_t node;                                        // its vertex, if it is a node or a scene
    uint32_t scope;   // of the scene or the effect that it is in
    size_t reference; // of the controller or the parameter that it is in, from 1; 0 for none
};

struct collada_reference {
    uint32_t from;
    uint32_t scope;
    const char *name;
};

struct collada {
    struct reference_graph *graph;
    ARRAY(struct collada_reference) references;
    uint32_t scene;                             // the one that is shown
    struct xml_element open[NESTING_LIMIT + 2]; // the first stands for the document
    size_t depth;
    bool has_clips;

    // The file is copied to `named` with a name for each node that has only an id.
    const char *original, *cut; // the file's text, and the copy that is cut into strings
    struct text named;
    size_t copied_length; // of the original
};

// ---- References

static uint32_t *vertex_named(struct collada *collada, uint32_t scope, const char *name) {
    char *key = collada->graph->failed ? NULL : tkr__format("%lu %s", (unsigned long)scope, name);
    uint32_t *slot = key ? tkr__names_slot(&collada->graph->names, key, strlen(key)) : NULL;
    tkr__free(key);
    collada->graph->failed = !slot;
    return slot;
}

static uint32_t find(struct collada *collada, uint32_t scope, const char *name) {
    const uint32_t *slot = vertex_named(collada, scope, name);
    return slot ? *slot : MODEL_NONE;
}

static void define(struct collada *collada, uint32_t scope, const char *name, uint32_t vertex) {
    uint32_t *slot = vertex_named(collada, scope, name);
    if (slot)
        *slot = vertex;
}

// Returns the number of the reference, from 1.
static size_t refer(struct collada *collada, uint32_t from, uint32_t scope, const char *name) {
    const struct collada_reference reference = {from, scope, name};
    collada->graph->failed = collada->graph->failed || !ARRAY_PUSH(&collada->references, reference);
    return collada->references.count;
}

// A controller or a parameter has one target: the last that it names.
static void set_target(struct collada *collada, const char *name) {
    const size_t reference = collada->open[collada->depth].reference;
    if (reference > 0)
        collada->references.items[reference - 1].name = name;
}

// assimp looks for a node in the library, and then by id or name in the scene.
static void check_references(struct collada *collada) {
    ARRAY_EACH (const struct collada_reference, reference, &collada->references) {
        uint32_t target = find(collada, reference->scope, reference->name);
        if (target == MODEL_NONE && reference->scope == SCOPE_LIBRARY)
            target = find(collada, collada->scene, reference->name);
        tkr__graph_link(collada->graph, reference->from, target);
    }
    tkr__graph_check(collada->graph, collada->scene);
    // It starts from every controller, and from the textures of every effect.
    ARRAY_EACH (const struct collada_reference, reference, &collada->references) {
        if (reference->scope == SCOPE_CONTROLLERS || reference->scope == reference->from)
            tkr__graph_check(collada->graph, reference->from);
    }
}

// ---- Elements

static bool is(const struct xml_element *element, const char *tag) {
    return element->tag && strcmp(element->tag, tag) == 0;
}

// assimp loses the bones and the animations of a node that has no name.
static void name_after_id(struct collada *collada, const struct xml_element *element) {
    const char *id = collada->original + (element->id - collada->cut);
    const char *end = strchr(id, id[-1]);
    if (!end)
        return;
    const char *rest = collada->original + collada->copied_length;
    tkr__text_append_span(&collada->named, rest, (size_t)(end + 1 - rest));
    tkr__text_append(&collada->named, " name=");
    tkr__text_append_span(&collada->named, id - 1, (size_t)(end - id) + 2);
    collada->copied_length = (size_t)(end + 1 - collada->original);
    collada->graph->failed |= collada->named.failed;
}

static void add_node(struct collada *collada, struct xml_element *element, uint32_t parent) {
    if (is(element, "node") && *element->id && !*element->name)
        name_after_id(collada, element);
    const char *name = !*element->name && is(element, "visual_scene") ? "Scene" : element->name;
    element->node =
        tkr__graph_add(collada->graph, "node \"%s\"", *element->id ? element->id : name);
    tkr__graph_link(collada->graph, parent, element->node);
    if (parent == MODEL_NONE) {
        element->scope = element->node;
        define(collada, SCOPE_LIBRARY, element->id, element->node);
    }
    if (find(collada, element->scope, element->id) == MODEL_NONE)
        define(collada, element->scope, element->id, element->node);
    if (find(collada, element->scope, name) == MODEL_NONE)
        define(collada, element->scope, name, element->node);
}

static void add_referrer(struct collada *collada, struct xml_element *element, uint32_t scope,
                         const char *name) {
    const uint32_t vertex = tkr__graph_add(collada->graph, "%s \"%s\"", element->tag, name);
    define(collada, scope, name, vertex);
    element->reference = refer(collada, vertex, scope, "");
}

static const char *without_hash(const char *url) {
    return url + (*url != '\0');
}

static void open_element(struct collada *collada, struct xml_element *element,
                         const struct xml_element *parent) {
    collada->has_clips |= is(element, "animation_clip");
    const bool is_in_node = parent->node != MODEL_NONE;
    if ((is(element, "node") && (is_in_node || is(parent, "library_nodes"))) ||
        (is(element, "visual_scene") && is(parent, "library_visual_scenes")))
        add_node(collada, element, parent->node);
    else if (is_in_node && is(element, "instance_node") && *element->url == '#')
        refer(collada, parent->node, SCOPE_LIBRARY, element->url + 1);
    else if (is_in_node && strncmp(element->tag, "instance_", strlen("instance_")) == 0)
        tkr__graph_link(collada->graph, parent->node, tkr__graph_add(collada->graph, "instance"));
    else if (is(element, "instance_visual_scene") && is(parent, "scene"))
        collada->scene = find(collada, SCOPE_LIBRARY, without_hash(element->url));
    else if (is(element, "controller"))
        add_referrer(collada, element, SCOPE_CONTROLLERS, element->id);
    else if (is(element, "skin") || is(element, "morph"))
        set_target(collada, without_hash(element->source));
    else if (is(element, "profile_COMMON") && is(parent, "effect"))
        element->scope = tkr__graph_add(collada->graph, "effect");
    else if (is(element, "newparam"))
        add_referrer(collada, element, element->scope, element->sid);
    else if (is(element, "sampler2D") || is(element, "instance_image"))
        set_target(collada, without_hash(element->url));
    else if (is(element, "texture") && *element->texture)
        refer(collada, element->scope, element->scope, element->texture);
}

// ---- XML, which is cut into strings in place. assimp reports what is not well formed.

// Returns the end of the entity that starts `text`, or NULL.
static char *read_entity(char *text, uint32_t *character) {
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    static const char characters[] = "<>&\"'";
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        *character = (uint8_t)characters[i];
        if (strncmp(text, entities[i], strlen(entities[i])) == 0)
            return text + strlen(entities[i]);
    }
    if (text[1] != '#')
        return NULL;
    const bool is_hex = text[2] == 'x';
    *character = (uint32_t)strtoull(text + 2 + is_hex, &text, is_hex ? 16 : 10);
    return *text == ';' ? text + 1 : NULL;
}

static const char *unescape(char *text) {
    char *out = text;
    for (char *at = text; *at;) {
        uint32_t character = 0;
        char *end = *at == '&' ? read_entity(at, &character) : NULL;
        if (end)
            out += tkr__utf8_encode(character, out);
        else
            *out++ = *at == '\t' || *at == '\n' ? ' ' : *at;
        at = end ? end : at + 1;
    }
    *out = '\0';
    return text;
}

// Ends the string at the first `mark`, and returns what follows that.
static char *cut_at(char *text, const char *mark) {
    // Some versions of strstr measure the whole text first, which would make reading quadratic.
    char *found = strchr(text, mark[0]);
    while (found && strncmp(found, mark, strlen(mark)) != 0)
        found = strchr(found + 1, mark[0]);
    if (!found)
        return text + strlen(text);
    *found = '\0';
    return found + strlen(mark);
}

// Reads up to the "/" or ">" that ends a tag.
static char *read_attributes(char *at, struct xml_element *element) {
    static const char *const keys[] = {"id", "sid", "name", "url", "source", "texture"};
    const char **values[] = {&element->id,  &element->sid,    &element->name,
                             &element->url, &element->source, &element->texture};
    while (!strchr("/<>", *(at += strspn(at, BLANKS)))) {
        char *key = at;
        at += strcspn(at, "\"'<>");
        if (*at != '"' && *at != '\'')
            break;
        char *value = at + 1;
        at = cut_at(value, *at == '"' ? "\"" : "'");
        key[strcspn(key, BLANKS "=\"'")] = '\0';
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            if (strcmp(key, keys[i]) == 0 && !**values[i])
                *values[i] = unescape(value);
        }
    }
    return at;
}

// Reads a start tag or a declaration, from just after its "<".
static char *read_tag(struct collada *collada, char *tag) {
    const struct xml_element *parent = &collada->open[collada->depth];
    // The name moves onto the "<", which makes room for its terminator.
    const size_t length = strcspn(tag, BLANKS "/<>");
    char *name = memmove(tag - 1, tag, length);
    name[length] = '\0';
    struct xml_element *element = &collada->open[++collada->depth];
    *element = (struct xml_element){
        name, "", "", "", "", "", "", MODEL_NONE, parent->scope, parent->reference};
    char *end = read_attributes(tag + length, element);
    open_element(collada, element, parent);
    collada->depth -= *end == '/' || *name == '!';
    tkr__graph_check_nesting(collada->graph, collada->depth);
    return end + strspn(end, "/>");
}

// A parameter names its target in the text of one of these elements.
static void read_content(struct collada *collada, char *text, bool is_escaped) {
    const struct xml_element *element = &collada->open[collada->depth];
    if (collada->depth == 0 || !*text ||
        !((is(element, "init_from") && is(element - 1, "surface")) ||
          (is(element, "source") && is(element - 1, "sampler2D"))))
        return;
    for (size_t length = strlen(text); length > 0 && strchr(BLANKS, text[length - 1]);)
        text[--length] = '\0';
    set_target(collada, is_escaped ? unescape(text) : text);
}

static void read_xml(struct collada *collada, char *at) {
    while (*at && !collada->graph->failed) {
        char *text = at;
        at = cut_at(text, "<");
        // The next tag may overwrite the terminator, so the text moves onto the ">" before it.
        const size_t length = strlen(text);
        if (collada->depth > 0 && length > 0)
            read_content(collada, memmove(text - 1, text, length + 1), true);
        if (strncmp(at, "!--", 3) == 0) {
            at = cut_at(at + 3, "-->");
        } else if (strncmp(at, "![CDATA[", 8) == 0) {
            text = at + 8;
            at = cut_at(text, "]]>");
            read_content(collada, text, false);
        } else if (*at == '?') {
            at = cut_at(at, "?>");
        } else if (*at == '/') {
            collada->depth -= collada->depth > 0;
            at = cut_at(at, ">");
        } else if (*at) {
            at = read_tag(collada, at);
        }
    }
}

// assimp cannot read the numbers of an element if blanks come before them, as in indented XML.
static void drop_blanks_after_tags(struct file *file) {
    size_t size = 0;
    for (size_t i = 0; i < file->size; i++) {
        if (size == 0 || file->bytes[size - 1] != '>' || (uint8_t)file->bytes[i] > ' ')
            file->bytes[size++] = file->bytes[i];
    }
    file->bytes[size] = '\0';
    file->size = size;
}

static bool use_named_text(struct collada *collada, struct file *file) {
    if (collada->copied_length == 0)
        return true;
    tkr__text_append(&collada->named, file->bytes + collada->copied_length);
    const size_t size = collada->named.length;
    char *bytes = tkr__text_take(&collada->named);
    if (!bytes)
        return false;
    tkr__free(file->bytes);
    file->bytes = bytes;
    file->size = size;
    return true;
}

bool tkr__validate_collada(struct reference_graph *graph, struct file *file,
                           struct import_extras *extras) {
    if (!tkr__text_decode(file))
        return false;
    drop_blanks_after_tags(file);
    char *text = tkr__copy_string(file->bytes);
    if (!text)
        return false;
    struct collada collada = {
        .graph = graph,
        .scene = MODEL_NONE,
        .open = {{.node = MODEL_NONE, .scope = MODEL_NONE}},
        .original = file->bytes,
        .cut = text,
    };
    read_xml(&collada, text);
    check_references(&collada);
    graph->failed = graph->failed || !use_named_text(&collada, file);
    extras->plays_together = !collada.has_clips;
    tkr__text_free(&collada.named);
    ARRAY_FREE(&collada.references);
    tkr__free(text);
    return !graph->failed;
}
