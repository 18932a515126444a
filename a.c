#include <stdio.h>
struct P {int a; double b;};
int f(int n, int *q) { int v[n]; v[0]=1; int k = n; scanf("%d",&k); return k+v[0]; }
int main(void) {
    int sum = 0; _Bool b; short s;
    int week[3]; static int z;
    char big[5000] __attribute__((aligned(64)));
    for (int d = 0; d <= 3; d++)
        week[d] = 50;
    return f(2, week)+big[0];
}
