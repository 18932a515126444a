// One shuffle of twenty items. With only C's headers, it compiles in a moment.
#include <cstdio>
#include <cstdlib>

int main() {
    int x[20];
    for (int i = 0; i < 20; i++) {
        x[i] = i + 1;
    }
    for (int i = 0; i < 20; i++) {
        int j = i + rand() % (20 - i);
        int kept = x[i];
        x[i] = x[j];
        x[j] = kept;
    }
    for (int i = 0; i < 20; i++) {
        printf("%d ", x[i]);
    }
}
