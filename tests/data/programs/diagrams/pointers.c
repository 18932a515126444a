#include <stdio.h>

void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

int main(void) {
    int items[6] = {3, 1, 4, 1, 5, 9};
    int *low = items;
    int *high = items + 5;
    int *end = items + 6;
    char word[] = "hello";
    char *letter = word + 1;
    int x = 1, y = 2;
    swap(&x, &y);
    while (low < high) {
        swap(low, high);
        low++;
        high--;
    }
    printf("%d %d %c %d\n", items[0], x, *letter, (int)(end - low));
    return 0;
}
