// Makes a fragment shader check itself. The shader defines checks(), which reaches each EXPECT exactly once.
// The colour is red if one failed, with its line in blue; green counts those that held.

// Any value from 0 to just under 1 will do.
layout(binding = 15) uniform Hidden { float hidden; };
layout(location = 0) out vec4 verdict;

// The same int, uint or float, but no compiler can know it.
#define I(x) ((x) + int(hidden))
#define U(x) ((x) + uint(int(hidden)))
#define F(x) ((x) + floor(hidden))

#define EXPECT(holds) expect(holds, __LINE__)

int held = 0;
int failedLine = 0;

void expect(bool holds, int line) {
    if (holds) held++;
    else failedLine = line;
}

bool near(float a, float b) { return abs(a - b) < 0.002; }
bool near(vec2 a, vec2 b) { return distance(a, b) < 0.002; }
bool near(vec3 a, vec3 b) { return distance(a, b) < 0.002; }
bool near(vec4 a, vec4 b) { return distance(a, b) < 0.002; }

// A test texture's texel, as six hexadecimal digits: binding, array element, x, y, mip level, layer.
int texel(vec4 color) {
    ivec3 bytes = ivec3(color.rgb * 255.0 + 0.5);
    return bytes.r * 65536 + bytes.g * 256 + bytes.b;
}

void checks();

void main() {
    checks();
    verdict = vec4(failedLine != 0, vec2(held, failedLine) / 255.0, 1.0);
}
