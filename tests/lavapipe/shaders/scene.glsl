// What every case is given. `knobs` means what each shader makes of it.
layout(binding = 0) uniform Scene {
    mat4 camera;
    vec4 knobs;
};
