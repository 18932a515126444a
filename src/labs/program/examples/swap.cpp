// Only one of these swaps works.
#include <cstdio>

void swapCopies(int a, int b) {
    int kept = a;
    a = b;
    b = kept;
}

void swapOriginals(int &a, int &b) {
    int kept = a;
    a = b;
    b = kept;
}

int main() {
    int x[6] = {1, 2, 3, 4, 5, 6};
    for (int i = 0, j = 5; i < j; i++, j--) {
        swapCopies(x[i], x[j]);
    }
    printf("By value, x[0] is %d\n", x[0]);
    for (int i = 0, j = 5; i < j; i++, j--) {
        swapOriginals(x[i], x[j]);
    }
    printf("By reference, x[0] is %d\n", x[0]);
    return 0;
}
