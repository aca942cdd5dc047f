// A host in C, and in C++: writes the source and the uniforms' bytes for draw.py.

#include <stdio.h>

#include "awkward_es300.h"
#include "panel_sksl.h"

static void save(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert(file);
    fwrite(bytes, 1, size, file);
    fclose(file);
}

static_assert(PANEL_SKSL_NUM_TEXTURES == 3 && PANEL_SKSL_CHILD_IMAGE == 0 && PANEL_SKSL_CHILD_PAGES == 1, "order");
static_assert(offsetof(awkward_es300_block_uniforms, final) == 16, "std140 aligns a vec3");
static_assert(offsetof(awkward_es300_block_uniforms, pack[3][1]) == 212, "std140 pads each column");

int main(void) {
    const float shown[] = {0.4f, 0.6f, 0.8f}, tint[] = {0.2f, 0.4f, 0.6f, 1.0f};
    panel_sksl_uniforms uniforms = panel_sksl_default_uniforms();
    assert(uniforms.tint[0] == 1.0f && strcmp(PANEL_SKSL_UNIFORM_DRAW_SIZE, "drawSize") == 0);
    memcpy(uniforms.register_, shown, sizeof shown);
    memcpy(uniforms.tint, tint, sizeof tint);
    for (int i = 0; i < 9; i++) {
        uniforms.turn[i] = (float)i / 5.0f;
    }
    for (int i = 0; i < 4; i++) {
        uniforms.draw_size[i] = (float)i / 5.0f;
    }
    uniforms.uv_size[0] = 9.0f;
    uniforms.uv_size[1] = 1.0f;
    uniforms.image_size[0] = 2.0f;
    uniforms.image_size[1] = 1.0f;
    const panel_sksl_extent pages = panel_sksl_lay_out_pages(&uniforms, 2, 2, 3);
    assert(pages.width == 2 && pages.height == 6 && pages.layers == 1);
    const panel_sksl_extent lamps = panel_sksl_lay_out_lamps(&uniforms, 32, 3);
    assert(lamps.width == 3 && lamps.height == 3);
    save("source", panel_sksl_source, strlen(panel_sksl_source));
    save("uniforms", &uniforms, PANEL_SKSL_UNIFORMS_SIZE);
    return 0;
}
