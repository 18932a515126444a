#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum Light { RED, GREEN = 200 };
struct Student {
    char name[12];
    unsigned year : 3;
    float marks[2];
};
int calls, board[2][2];

int next_ticket(void) {
    static int ticket = 10;
    ticket++;
    printf("ticket = %d\n", ticket);
    return ticket;
}

long factorial(int n) {
    calls++;
    return n < 2 ? 1 : n * factorial(n - 1);
}

double mean(int rows, int columns, double cells[rows][columns]) {
    double sum = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) sum += cells[r][c];
    printf("cells = [[%g,%g]]\n", cells[0][0], cells[0][1]);
    return sum / (rows * columns);
}

int main(void) {
    int count;
    bool found;
    unsigned mask;
    if (scanf("%d", &count) != 1) return 1;
    found = false;
    mask = count > 0 ? 0xAAAAAAAA : 0xFEFEFEFE;
    printf("count = %d\n", count);
    printf("found = %s\n", found ? "true" : "false");
    printf("mask = %u\n", mask);
    double cells[1][count];
    for (int i = 0; i < count; i++) {
        if (scanf("%lf", &cells[0][i]) != 1) break;
    }
    double average = mean(1, count, cells);
    printf("average = %g\n", average);
    struct Student ann = {"Ann", 2, {1.5f, 0.1f}};
    ann.year++;
    printf("ann = {\"name\":\"%s\",\"year\":%d,\"marks\":[%g,%g]}\n", ann.name, ann.year, ann.marks[0], ann.marks[1]);
    next_ticket();
    next_ticket();
    long big = factorial(15);
    board[1][0] = calls;
    printf("big = %ld\n", big);
    printf("board = [[0,0],[%d,0]]\n", board[1][0]);
    enum Light light = GREEN;
    unsigned char byte = 254;
    long double root = sqrtl(6.25L);
    char small[3] = {0, 7, 14};
    switch (light) {
    case RED:
        puts("light = \"RED\"");
        break;
    default:
        puts("light = \"GREEN\"");
    }
    do byte++;
    while (byte != 1);
    printf("byte = %d\n", byte);
    printf("root = %Lg\n", root);
    printf("small = [%d,%d,%d]\n", small[0], small[1], small[2]);
    return 3;
}
