#include <stdio.h>
#include <stdlib.h>
#include <time.h>

const int N = 20;

void Swap(int &a, int &b)
{
    int c = a;
    a = b;
    b = c;
}

int main()
{
    srand((unsigned)time(NULL));
    int item[N];
    for (int i = 0; i < N; i++)
        item[i] = i;

    for (int i = 0; i < N - 1; i++)
    {
        int j = i + rand() % (N - i);
        Swap(item[i], item[j]);
    }

    for (int i = 0; i < N; i++)
        printf("%d ", item[i]);
    printf("\n");
    return 0;
}
