#version 450
// An index that takes its statement past the depth that SkSL parses.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int pick(int depth, float x) {
    int steps[4] = int[](I(10), 20, 30, 40);
    if (depth > 0) { steps[0]++;
      if (depth > 1) { steps[0]++;
        if (depth > 2) { steps[0]++;
          if (depth > 3) { steps[0]++;
            if (depth > 4) { steps[0]++;
              if (depth > 5) { steps[0]++;
                if (depth > 6) { steps[0]++;
                  if (depth > 7) { steps[0]++;
                    if (depth > 8) { steps[0]++;
                      return steps[abs(min(int(floor(max(ceil(abs(min(floor(abs(x)), 7.0))), 0.0))), 3))];
    }}}}}}}}}
    return steps[0];
}

void checks() {
    EXPECT(pick(I(3), F(2.5)) == 13);
    EXPECT(pick(I(9), F(-2.5)) == 30);
    EXPECT(pick(I(9), F(0.5)) == 19);
}
