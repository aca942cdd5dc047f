#version 450
// An element that a loop reads on its last trip, where neighbouring pixels leave on different trips.
//! optimize = true
#extension GL_GOOGLE_include_directive : require
#include "include/expect.glsl"

int squares[4];

int square(int n) {
    return squares[n];
}

int firstSquareFrom(int least) {
    for (int i = 0;; i++) {
        int value = squares[i];
        if (value >= least) return value;
    }
}

int squareOrNone(int wanted, int limit) {
    for (int i = 0;; i++) {
        int value = squares[i];
        if (value == wanted) return value;
        if (i == limit) break;
    }
    return -1;
}

void checks() {
    int table[4] = int[4](I(5), I(6), I(7), I(8));
    int last = int(gl_FragCoord.x) & 3, found = 0;
    for (int i = 0;; i++) {
        found = table[i];
        if (i >= last) break;
    }
    EXPECT(found == 5 + last);

    int n = 0, sum = 0;
    do {
        sum += table[n];
        squares[n] = n * n;
    } while (n++ < last);
    EXPECT(sum == (last + 1) * (10 + last) / 2);

    for (int i = 0;; i++) {
        found = square(i);
        if (i == last) break;
        sum--;
    }
    EXPECT(found == last * last);
    EXPECT(sum == (last + 1) * (10 + last) / 2 - last);
    EXPECT(firstSquareFrom(last * last) == last * last);
    EXPECT(squareOrNone(last * last, 2) == (last < 3 ? last * last : -1));
}
