#version 450
// Pixels leave a loop on different trips. A switch on Skia's CPU back end would bring them back.
//! red = [0, 11, 22, 33]

layout(location = 0) out vec4 color;

void main() {
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        if (i >= int(gl_FragCoord.x)) break;
        switch (i / 8) {
            case 0: sum += 10;
            default: sum += 1;
        }
    }
    color = vec4(float(sum) / 255.0, 0.0, 0.0, 1.0);
}
