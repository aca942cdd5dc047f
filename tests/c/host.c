// Uses the library as an engine would. Run it in tests/cli/shaders, or as `host MODULE OPTIONS` to print a translation.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "spv2sl.h"

#define CHECK(condition) check(condition, #condition, __LINE__)
#define IS(text, expected) CHECK((text) != NULL && strcmp(text, expected) == 0)

typedef struct {
    char *bytes;
    size_t size;
} File;

static void check(bool holds, const char *condition, int line) {
    if (holds)
        return;
    fprintf(stderr, "host.c:%d: failed: %s\n", line, condition);
    exit(1);
}

static File load(const char *path) {
    FILE *stream = fopen(path, "rb");
    CHECK(stream != NULL && fseek(stream, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(stream);
    File file = {(char *)malloc(size), size};
    rewind(stream);
    CHECK(fread(file.bytes, 1, size, stream) == size);
    fclose(stream);
    return file;
}

// The module is freed first, since a result must not point into it.
static const Spv2slResult *translate(const char *path, const char *options) {
    File module = load(path);
    const Spv2slResult *result = spv2sl_translate(module.bytes, module.size, options);
    free(module.bytes);
    return result;
}

static void translates(void) {
    const Spv2slResult *result = translate("hills.frag.spv", "{\"target\": \"es100\", \"flipY\": true}");
    CHECK(result->error == NULL && result->vertex == NULL);
    const Spv2slShader *shader = result->shader;
    CHECK(strncmp(shader->source, "#version 100\n", 13) == 0 && strlen(shader->source) == shader->source_length);
    CHECK(strstr(shader->reflection_json, "\"target\": \"es100\"") != NULL);

    const Spv2slReflection *reflection = &shader->reflection;
    IS(reflection->stage, "fragment");
    CHECK(reflection->sksl_kind == NULL && reflection->block_count == 0 && reflection->uniform_count == 3);
    const Spv2slUniform *tint = &reflection->uniforms[1], *height = &reflection->uniforms[2];
    IS(tint->name, "tint");
    IS(tint->type, "vec4");
    CHECK(tint->binding == 6 && tint->offset == 0 && tint->array_length == -1 && tint->added.kind == NULL);
    IS(height->added.kind, "target_height");
    CHECK(height->float_index == 5 && height->binding == -1);
    IS(reflection->outputs[0].name, "gl_FragColor");
    spv2sl_free(result);
}

static void specialises(void) {
    const Spv2slResult *result = translate("tint.frag.spv", "{\"target\": \"sksl\", \"spec\": {\"GAIN\": 2.5}}");
    const Spv2slReflection *reflection = &result->shader->reflection;
    IS(reflection->sksl_kind, "shader");
    CHECK(reflection->spec_constant_count == 1);
    IS(reflection->spec_constants[0].name, "GAIN");
    CHECK(reflection->spec_constants[0].id == 7 && reflection->spec_constants[0].value == 2.5);
    spv2sl_free(result);
}

static void links(void) {
    File first = load("hills.vert.spv"), second = load("hills.frag.spv");
    const Spv2slResult *result =
        spv2sl_link(first.bytes, first.size, second.bytes, second.size, "{\"target\": \"es300\"}");
    CHECK(result->error == NULL && result->shader == NULL);
    const Spv2slReflection *vertex = &result->vertex->reflection, *fragment = &result->fragment->reflection;
    IS(vertex->inputs[0].name, "position");
    CHECK(vertex->inputs[0].location == 0 && vertex->block_count == 2 && fragment->block_count == 2);
    CHECK(vertex->blocks[0].array_length == 2 && vertex->blocks[0].size == 16);
    IS(fragment->blocks[0].name, "Clock");
    IS(fragment->blocks[0].members[0].name, "time");
    CHECK(fragment->blocks[0].binding_point == vertex->blocks[1].binding_point);
    IS(fragment->textures[0].name, "masks");
    IS(fragment->textures[0].layout, "native");
    CHECK(fragment->textures[0].unit == vertex->textures[1].unit);
    CHECK(fragment->textures[1].unit != vertex->textures[0].unit);
    IS(result->fragment->notes[0].code, "renamed-uniform");
    spv2sl_free(result);

    result = spv2sl_link(second.bytes, second.size, second.bytes, second.size, "{\"target\": \"es300\"}");
    IS(result->error->code, "entry-point");
    IS(result->error->stage, "vertex");
    spv2sl_free(result);
    free(first.bytes);
    free(second.bytes);
}

static void warns(void) {
    const Spv2slResult *result = translate("loops.g.spv", "{\"target\": \"es100\"}");
    CHECK(result->shader->warning_count > 0);
    const Spv2slDiagnostic *warning = &result->shader->warnings[0];
    IS(warning->code, "capped-loop");
    IS(warning->file, "loops.frag");
    CHECK(warning->line > 0 && warning->word_offset > 0);
    spv2sl_free(result);
}

static void expect_refusal(const Spv2slResult *result, const char *code, const char *words) {
    CHECK(result->error != NULL && result->shader == NULL);
    IS(result->error->code, code);
    CHECK(strstr(result->error->message, words) != NULL && strlen(result->error->help) > 0);
    spv2sl_free(result);
}

static void refuses(void) {
    const char *options = "{\"target\": \"sksl\"}";
    expect_refusal(translate("hills.vert.spv", options), "target-lacks", "vertex");
    expect_refusal(translate("hills.frag", options), "not-spirv", "GLSL");
    expect_refusal(translate("hills.frag.spv", "{\"target\": \"sksl\", \"flip\": true}"), "bad-option", "`flip`");
    expect_refusal(translate("hills.frag.spv", "sksl"), "bad-option", "JSON");
    expect_refusal(translate("hills.frag.spv", "\xff"), "bad-option", "UTF-8");
    expect_refusal(translate("hills.frag.spv", NULL), "bad-option", "NULL");
    expect_refusal(spv2sl_translate(NULL, 40, options), "not-spirv", "empty");
    expect_refusal(spv2sl_translate("", (size_t)-1, options), "limit", "size");
    spv2sl_free(NULL);

    File module = load("hills.frag.spv");
    expect_refusal(spv2sl_translate(module.bytes, module.size - 4, options), "invalid-module", "");
    free(module.bytes);
}

static void lists_entry_points(void) {
    File module = load("both.spv");
    const Spv2slResult *result = spv2sl_entry_points(module.bytes, module.size);
    CHECK(result->entry_point_count == 2);
    IS(result->entry_points[0].stage, "vertex");
    IS(result->entry_points[1].stage, "fragment");
    spv2sl_free(result);
    free(module.bytes);
}

int main(int count, char **arguments) {
    if (count == 3) {
        const Spv2slResult *result = translate(arguments[1], arguments[2]);
        CHECK(result->shader != NULL);
        printf("%s%s", result->shader->source, result->shader->reflection_json);
        spv2sl_free(result);
        return 0;
    }
    translates();
    specialises();
    links();
    warns();
    refuses();
    lists_entry_points();
    printf("spv2sl %s: the C host passed\n", spv2sl_version());
    return 0;
}
