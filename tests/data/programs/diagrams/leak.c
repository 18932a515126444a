#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

struct node *push(struct node *head, int value) {
    struct node *node = malloc(sizeof *node);
    node->value = value;
    node->next = head;
    return node;
}

int main(void) {
    struct node *list = NULL;
    for (int i = 4; i > 0; i--) {
        list = push(list, i);
    }
    struct node *second = list->next;
    list->next = second->next->next;
    free(second);
    int *counts = calloc(3, sizeof *counts);
    counts[1] = 5;
    free(counts);
    return 0;
}
