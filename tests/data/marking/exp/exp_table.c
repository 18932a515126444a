#include <stdio.h>

int main(void)
{
    double x;
    double numerator = 1.0;
    double denominator = 1.0;
    double total = 1.0;
    int n;

    printf("x = ");
    if (scanf("%lf", &x) != 1) {
        printf("That is not a number.\n");
        return 1;
    }

    printf("  n   approximation\n");
    for (n = 1; n <= 100; n++) {
        numerator *= x;
        denominator *= n;
        total += numerator / denominator;
        if (n <= 10 || n == 50 || n == 100)
            printf("%3d   %.8f\n", n, total);
    }
    return 0;
}
