/* Draws a pyramid of stars. */
#include <stdio.h>

static void repeat(char symbol, int times) {
    for (int i = 0; i < times; i++) {
        putchar(symbol);
    }
}

int main(void) {
    int height;
    if (scanf("%d", &height) != 1) {
        return 1;
    }
    /* Each row has one space fewer than the row above it, and two stars more. */
    for (int row = 1; row <= height; row++) {
        repeat(' ', height - row);
        repeat('*', 2 * row - 1);
        putchar('\n');
    }
    return 0;
}
