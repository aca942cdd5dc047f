#version 450
// An else-if chain, a sum and nested calls, each longer than SkSL parses. WebGL refuses the sum too.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

#define RUNG(n) if (key == (n)) found = 3 * (n); else
#define RUNGS(n) RUNG(n) RUNG(n + 1) RUNG(n + 2) RUNG(n + 3) RUNG(n + 4) RUNG(n + 5) RUNG(n + 6) RUNG(n + 7)
#define FOUR(x) x + x + x + x
#define TWICE(x) abs(1.0 + one * abs(1.0 + one * (x)))
#define EIGHT_TIMES(x) TWICE(TWICE(TWICE(TWICE(x))))

int lookUp(int key) {
    int found;
    RUNGS(0) RUNGS(8) RUNGS(16) RUNGS(24) RUNGS(32) RUNGS(40) found = -1;
    return found;
}

void checks() {
    EXPECT(lookUp(I(2)) == 6);
    EXPECT(lookUp(I(47)) == 141);
    EXPECT(lookUp(I(48)) == -1);

    float one = F(1.0);
    EXPECT(FOUR(FOUR(FOUR(FOUR(one)))) + FOUR(FOUR(one)) == 272.0);
    EXPECT(EIGHT_TIMES(EIGHT_TIMES(EIGHT_TIMES(one))) == 25.0);
}
