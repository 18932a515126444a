#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Node {
    int value;
    struct Node *next;
} Node;

void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
    printf("a = %d\n", *a);
}

void push(Node **head, int value) {
    Node *node = malloc(sizeof *node);
    node->value = value;
    node->next = *head;
    *head = node;
}

int sum(const int items[], int count) {
    if (count == 2) printf("items = [%d,%d]\n", items[0], items[1]);
    if (count == 0) puts("items = []");
    return count == 0 ? 0 : items[0] + sum(items + 1, count - 1);
}

int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int main(void) {
    int x = 1, y = 2;
    swap(&x, &y);
    printf("y = %d\n", y);
    Node *head = NULL;
    push(&head, 1);
    push(&head, 2);
    head->next->value = 5;
    printf("head = {\"value\":%d,\"next\":{\"value\":%d,\"next\":null}}\n", head->value, head->next->value);
    int row[4] = {9, 7, 8, 6};
    qsort(row, 4, sizeof *row, compare);
    printf("row = [%d,%d,%d,%d]\n", row[0], row[1], row[2], row[3]);
    int total = sum(row, 4);
    printf("total = %d\n", total);
    int *grown = calloc(2, sizeof *grown);
    grown = realloc(grown, 3 * sizeof *grown);
    grown[2] = 4;
    printf("grown = [%d,%d,%d]\n", grown[0], grown[1], grown[2]);
    double **table = malloc(2 * sizeof *table);
    for (int r = 0; r < 2; r++) {
        table[r] = malloc(2 * sizeof **table);
        for (int c = 0; c < 2; c++) table[r][c] = r + c / 2.0 + 0.25;
    }
    printf("table = [[0.25,%g],[%g,1.75]]\n", table[0][1], table[1][0]);
    char line[20] = "ab,cd";
    char *second = strchr(line, ',') + 1, *copy = strdup(line);
    second[0] = 'X';
    printf("second = \"%s\"\n", second);
    printf("line = \"%s\"\n", line);
    printf("copy = \"%s\"\n", copy);
    const char *days[] = {"Mon", "Tue"};
    printf("days = [\"%s\",\"%s\"]\n", days[0], days[1]);
    return 0;
}
