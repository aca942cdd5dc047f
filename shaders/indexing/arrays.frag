#version 450
// Reads and writes at run-time indices, through structs and by reference.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

struct Bucket {
    int count;
    float items[3];
};

void twice(inout float x) { x *= 2.0; }

void checks() {
    float values[5] = float[](10.0, 11.0, 12.0, 13.0, 14.0);
    EXPECT(values[I(0)] == 10.0 && values[I(4)] == 14.0);
    values[I(2)] += 5.0;
    twice(values[I(3)]);
    EXPECT(values[1] == 11.0 && values[2] == 17.0 && values[3] == 26.0);

    int order[3] = int[](2, 0, 1);
    order[order[I(0)]] = 4;
    EXPECT(values[order[I(2)]] == 14.0);

    Bucket buckets[2] = Bucket[](Bucket(0, float[](0.0, 0.0, 0.0)), Bucket(1, float[](7.0, 0.0, 0.0)));
    int which = I(1);
    buckets[which].items[buckets[which].count++] = 8.0;
    EXPECT(buckets[1].count == 2 && buckets[1].items[1] == 8.0 && buckets[0].items[1] == 0.0);
}
