#version 450
// Deeper than SkSL parses, with a continue, a break and a return at the bottom.
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int descend(int depth) {
    int reached = 0;
    for (int trip = 0; trip < 3; trip++) {
        if (depth > 0) { reached++;
          if (depth > 1) { reached++;
            if (depth > 2) { reached++;
              if (depth > 3) { reached++;
                if (depth > 4) { reached++;
                  if (depth > 5) { reached++;
                    if (depth > 6) { reached++;
                      if (depth > 7) { reached++;
                        if (depth > 8) { reached++;
                          if (depth > 9) { reached++;
                            if (depth > 10) { reached++;
                              if (depth > 11) { reached++;
                                if (depth > 12) { reached++;
                                  if (depth > 13) { reached++;
                                    if (depth > 14) { reached++;
                                      if (depth > 15) { reached++;
                                        if (depth > 16) { reached++;
                                          if (depth > 17) { reached++;
                                            if (depth > 18) { reached++;
                                              if (depth > 19) { reached++;
                                                if (depth > 20) { reached++;
                                                  if (depth > 21) { reached++;
                                                    if (trip == 0) continue;
                                                    if (depth == 22) break;
                                                    return -reached;
        }}}}}}}}}}}}}}}}}}}}}}
        reached += 100;
    }
    return reached;
}

void checks() {
    EXPECT(descend(I(5)) == 315);
    EXPECT(descend(I(21)) == 363);
    EXPECT(descend(I(22)) == 44);
    EXPECT(descend(I(23)) == -44);
}
